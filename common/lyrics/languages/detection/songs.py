"""Names each song's language. A lexicon settles most songs without a detector."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....runtime.arrays import Array
from ....runtime.kernel import Ints
from ...text.lazy import lazy, lazy_regex
from ...text.songs import Lyrics, offsets, packed, ranges
from ...text.tokens.corpus import Corpus
from ...text.tokens.words import is_figure
from ...text.utf8 import WordList, matching, picked
from ..language import Language
from ..lexicon.frequency_lists import known_share
from ..lexicon.lexicon import Trait
from ..registry import LANGUAGES
from .foreign_passages import OtherRuns, other_runs
from .naive_bayes import glance, rank
from .priors import weighed
from .romanised import which_look_romanised

UNDETERMINED = "und"
# Shares of a song's words that are the likeliest language's.
_WHOLLY, _SURELY, _PERHAPS, _HARDLY = 0.87, 0.75, 0.5, 0.25
_A_VERSE = 0.3  # of its distinct words, standing in runs of other words
_CERTAIN, _CONFIDENT, _LIKELY, _DOUBTFUL, _RIVAL = (
    0.98,
    0.9,
    0.85,
    0.3,
    0.003,
)  # the detector's chances
# Shares of distinct words that a language's frequency list knows.
_NATIVE, _FOREIGN, _ALL_BUT_A_FEW = 0.7, 0.4, 0.9
_FEWEST_TO_DOUBT = 12  # distinct words
_SAMPLE_WORDS, _RIVALS = 160, 12
# With so few of the likeliest language's words, and so many words, a glance this sure is enough.
_FEW, _ENOUGH_TO_GLANCE, _PLAIN = 0.4, 30, 0.95
_MANY = 500  # words; it pays to sift so many before they are weighed
_HELD = lazy(r"([a-z])\1\1")
_MAY_NOT_WEIGH_ONE = "^[^a-zа-я]|" + "|".join(letter * 3 for letter in ascii_lowercase)
_SPACELESS = lazy_regex(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def detect_languages(
    songs: Sequence[Lyrics], corpus: Corpus, likeliest: Language, entries: Array
) -> list[str]:
    """`entries` holds the likeliest language's entry for each of the corpus's words."""
    weights = np.ones(len(entries), np.int32)
    unusual = np.flatnonzero(entries["traits"] & (Trait.DICTIONARY | Trait.EVERYDAY) == 0)
    if len(unusual) > _MANY:
        unusual = unusual[matching(corpus.words.strings.take(unusual), _MAY_NOT_WEIGH_ONE)]
    weights[unusual] = list(map(_weight, picked(corpus.words, unusual)))
    weights[entries["traits"] & Trait.VOCABLE != 0] = 0
    is_everyday = entries["traits"] & Trait.EVERYDAY != 0
    telling, everyday = corpus.sum_by_song(weights), corpus.sum_by_song(weights * is_everyday)
    coverage = np.divide(everyday, telling, out=np.ones(len(songs)), where=telling > 0)
    codes, sizes = [likeliest.code] * len(songs), np.diff(corpus.song_tokens)
    is_doubtful = coverage < _WHOLLY
    foreign = np.flatnonzero((coverage < _FEW) & (sizes >= _ENOUGH_TO_GLANCE))
    glances = glance(_texts(songs, foreign)) if len(foreign) else []
    for song, (code, confidence) in zip(foreign.tolist(), glances, strict=True):
        if confidence >= _PLAIN and code in LANGUAGES and code != likeliest.code:
            codes[song], is_doubtful[song] = code, False
    if not len(doubtful := np.flatnonzero(is_doubtful)):
        return codes
    runs, coverage = other_runs(corpus, doubtful, weights, is_everyday), coverage[doubtful]
    # A chant adds many words, but few distinct ones.
    is_asked = ~runs.is_mostly_everyday & ((runs.share >= _A_VERSE) | (coverage < _HARDLY))
    if not len(asked := np.flatnonzero(is_asked)):
        return codes
    words, used, bounds = _distinct_words(runs, asked, corpus.words)
    are_romanised, spelled = which_look_romanised(words, used, bounds), words.to_pylist()
    # No answer of the detector would outweigh so many of the likeliest language's words.
    numbers = np.flatnonzero(are_romanised | (coverage[asked] < _SURELY))
    answers = rank(_samples(runs, asked[numbers], corpus.words), _RIVALS) if len(numbers) else []
    for number, at, heard in zip(numbers.tolist(), asked[numbers].tolist(), answers, strict=True):
        own = picked(spelled, used[bounds[number] : bounds[number + 1]])
        signs = are_romanised.item(number), runs.share.item(at), coverage.item(at)
        codes[doubtful[at]] = _judge(*_settled(heard, own), own, *signs, likeliest)
    return codes


def _texts(songs: Sequence[Lyrics], chosen: Ints) -> list[str]:
    songs = packed(songs)
    lines = pa.ListArray.from_arrays(songs.song_start, songs.lines).take(chosen)
    return list(pc.binary_join(lines, " ").to_pylist())


def _weight(word: str) -> int:
    """A number or an `aaah` tells nothing. Without spaces, one token is a whole phrase."""
    if is_figure(word) or _HELD.search(word):
        return 0
    return (len(word) + 1) // 2 if word[0] >= "\u0e00" and _SPACELESS.match(word) else 1


def _distinct_words(
    runs: OtherRuns, chosen: Ints, words: WordList
) -> tuple[pa.StringArray, Ints, Ints]:
    """The chosen songs' passages' words; each song's among them, less figures; and their bounds."""
    counts = runs.distinct_counts[chosen]
    numbered = pa.array(runs.distinct[ranges(runs.first[chosen], counts)]).dictionary_encode()
    own, used = words.strings.take(numbered.dictionary), np.asarray(numbered.indices)
    is_kept = np.logical_not(list(map(is_figure, own.to_pylist())))[used]
    return own, used[is_kept], offsets(is_kept)[offsets(counts)]


def _samples(runs: OtherRuns, chosen: Ints, words: WordList) -> list[str]:
    """Runs of words from all through each song, since an intro may be in another language."""
    firsts, counts = runs.first[chosen], runs.token_counts[chosen]
    places, every = ranges(firsts, counts), 1 + counts // _SAMPLE_WORDS
    is_kept = (places - firsts.repeat(counts)) % (8 * every).repeat(counts) < 8
    kept = words.strings.take(runs.tokens[places[is_kept]])
    samples = pc.binary_join(pa.ListArray.from_arrays(offsets(is_kept)[offsets(counts)], kept), " ")
    return [sample[: 10 * _SAMPLE_WORDS] for sample in samples.to_pylist()]


def _judge(
    code: str, confidence: float, distinct: list[str], is_romanised: bool, share: float,
    coverage: float, likeliest: Language,
) -> str:  # fmt: skip
    """The detector's answer is for the other runs, which hold this `share` of the song's words."""
    is_certain = confidence >= _CERTAIN and code != likeliest.code
    is_romanised &= not (is_certain and code in LANGUAGES)
    known = float(is_certain)  # A frequency list is slow to load, so it only settles doubts.
    if code != likeliest.code and (is_romanised or not is_certain):
        known = known_share(distinct, code)
    if is_romanised and not known >= _NATIVE:
        return UNDETERMINED
    is_mostly_own = coverage >= _PERHAPS
    if code == likeliest.code or code in likeliest.mistaken_for:
        is_slang = is_mostly_own or (coverage >= _HARDLY and code == likeliest.code)
        return likeliest.code if is_slang else UNDETERMINED
    is_long = len(distinct) >= _FEWEST_TO_DOUBT
    # Another script narrows the choice. In Latin letters, anything looks a little like a language.
    is_latin = 2 * sum(word < "\u0250" for word in distinct) > len(distinct)
    is_refuted = (is_long or is_latin) and known < _FOREIGN
    is_refuted |= is_latin and np.isnan(known) and confidence < _LIKELY
    is_sure = known >= _NATIVE or (is_long and confidence >= _CONFIDENT and not is_refuted)
    if coverage >= _SURELY or (is_mostly_own and not (is_sure and share >= coverage)):
        return likeliest.code
    return code if is_sure or (confidence >= _DOUBTFUL and not is_refuted) else UNDETERMINED


def _settled(heard: list[tuple[str, float]], distinct: list[str]) -> tuple[str, float]:
    """In a short text the detector confuses neighbours, so one with a lexicon may contest it."""
    (code, confidence), *rivals = weighed(heard)
    # That its rivals are rare does not make a language certain: the text may be in none of them.
    confidence = min(confidence, dict(heard)[code])
    for rival, chance in rivals if confidence < _CERTAIN else ():
        if rival in LANGUAGES and chance >= _RIVAL * confidence:
            theirs, own = known_share(distinct, rival), known_share(distinct, code)
            is_tie = theirs == own and code not in LANGUAGES and chance > confidence / 4
            if theirs > max(own, _NATIVE) or is_tie or (np.isnan(own) and theirs >= _ALL_BUT_A_FEW):
                return rival, max(confidence, _DOUBTFUL)
    return code, confidence
