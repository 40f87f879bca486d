"""Whether two words or phrases rhyme, with no song around them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...machine.kernel import Flags, Floats, Ints
from ...text.cleaning import Lyrics
from ...text.words import plain_phrase
from ..languages import syllables as sy
from ..languages.encode import hear
from ..languages.lexicon import Lexicon
from ..languages.verse import A, B, Verse
from ..languages.weights import Model
from .ending_features import describe_endings
from .endings import align_endings
from .links import IS_RHYME
from .network import judge
from .spans import CONSONANT, IDENTICAL, KINDS, MULTI_SYLLABLE, NO_RHYME, find_spans

UNKNOWN = "unknown"
_LAST_WORDS = 12
_ECHO = 0.8  # log-odds for a sure rhyme before the last word
Pair = Sequence[str]
Judge = Callable[[Sequence[str], Sequence[str]], Floats]


class Verdict(NamedTuple):
    """The score is NaN when a phrase has no word that can be pronounced as English."""

    score: float
    kind: str


class Aligned(NamedTuple):
    verse: Verse
    sounded: Ints  # the pairs of phrases that can be pronounced
    pairs: Ints  # an alignment for each of those


def align_phrases(pairs: Sequence[Pair], model: Model, lexicon: Lexicon | None = None) -> Aligned:
    _, verse = hear([Lyrics([phrase], [0]) for pair in pairs for phrase in pair], lexicon)
    sounded = np.flatnonzero(np.diff(verse.position[verse.line_start]).reshape(-1, 2).all(axis=1))
    lines = (2 * sounded).astype(np.int32)
    return Aligned(verse, sounded, align_endings(verse, model.likeness, lines, lines + 1))


def score_phrases(
    left: Sequence[str],
    right: Sequence[str],
    model: Model,
    lexicon: Lexicon | None = None,
    trained: Judge | None = None,
) -> list[Verdict]:
    """A `trained` model gives the scores in place of the shipped one, which still names kinds."""
    # Sorting each pair makes the score the same in either order.
    pairs = [sorted(map(_ending, pair)) for pair in zip(left, right, strict=True)]
    aligned = align_phrases(pairs, model, lexicon)
    if trained:
        scores = trained([a for a, _ in pairs], [b for _, b in pairs]).astype(float)
    else:
        chances = _chances(aligned, model, len(pairs))
        odds = chances * np.exp(_ECHO * _echoes(pairs, model, lexicon))
        scores = odds / (odds + 1 - chances)
    words = aligned.verse.word[aligned.pairs[:, [A, B]]]
    scores[aligned.sounded[words[:, 0] == words[:, 1]]] = 1
    scores = np.round(scores, 4)
    kinds = np.where(scores >= IS_RHYME, "slant", np.where(scores >= 0, "none", UNKNOWN)).tolist()
    found = _kinds(aligned, model, scores[aligned.sounded] >= IS_RHYME)
    for pair, kind in zip(aligned.sounded.tolist(), found.tolist(), strict=True):
        kinds[pair] = KINDS[kind]
    return list(map(Verdict, scores.tolist(), kinds))


def _ending(phrase: str) -> str:
    return " ".join(plain_phrase(phrase).split(" ")[-_LAST_WORDS:])


def _chances(aligned: Aligned, model: Model, count: int) -> Floats:
    evidence = describe_endings(aligned.verse, model.likeness, model.poetic, aligned.pairs)
    chances = np.full(count, np.nan)
    chances[aligned.sounded] = judge(model.pair, evidence, len(aligned.pairs))
    return chances


def _echoes(pairs: Sequence[Pair], model: Model, lexicon: Lexicon | None) -> Floats:
    """The best chance that what stands before a last word rhymes too. It grades equal endings."""
    owners, shorter = [], []
    for index, (a, b) in enumerate(pairs):
        less_a, less_b = a.rpartition(" ")[0], b.rpartition(" ")[0]
        for pair in filter(all, [(less_a, b), (a, less_b), (less_a, less_b)]):
            owners.append(index)
            shorter.append(sorted(pair))
    best = np.zeros(len(pairs))
    chances = _chances(align_phrases(shorter, model, lexicon), model, len(shorter))
    np.fmax.at(best, np.array(owners, int), np.sqrt(chances))
    return best


def _kinds(aligned: Aligned, model: Model, rhymes: Flags) -> Ints:
    verse, a, b = aligned.verse, aligned.pairs[:, A], aligned.pairs[:, B]
    _, kinds = find_spans(verse, model.likeness, aligned.pairs, False)
    kinds[(kinds < MULTI_SYLLABLE) & (a + 1 < verse.end[a])] = MULTI_SYLLABLE
    kinds[verse.word[a] == verse.word[b]] = IDENTICAL
    one, other = (_last_consonants(verse, verse.end[tokens]) for tokens in (a, b))
    return np.where(rhymes, kinds, np.where(one & other, CONSONANT, NO_RHYME))


def _last_consonants(verse: Verse, ends: Ints) -> Ints:
    """A bit for the last consonant, unless a stressed vowel follows it."""
    running = verse.syllables[verse.running]
    rows = running[verse.position[ends] - 1]
    is_open_and_weak = (rows[:, sy.CODA_SIZE] == 0) & (rows[:, sy.BEFORE] > 0)
    rows = running[verse.position[ends] - 1 - (is_open_and_weak & (rows[:, sy.STRESS] == 0))]
    return np.asarray(1 << rows[:, sy.CODA_LAST] & ~1)
