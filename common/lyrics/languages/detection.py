"""Names each song's language. A lexicon settles most songs without a detector."""

from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from ...runtime.arrays import Array
from ...runtime.kernel import Flags, Ints
from ..text.cleaning import Lyrics
from ..text.corpus import Corpus
from ..text.lazy import lazy, lazy_regex
from ..text.words import is_figure
from .frequency_lists import known_share
from .langid import glance, rank
from .language import Language
from .lexicon import Trait
from .registry import DEFAULT, LANGUAGES
from .romanised import which_look_romanised

UNDETERMINED = "und"
# Shares of a song's words that are the likeliest language's.
_WHOLLY, _MOSTLY, _SURELY, _PERHAPS, _HARDLY = 0.87, 0.8, 0.75, 0.5, 0.25
_A_VERSE = 0.3  # of its distinct words, standing in runs of other words
_RUN = 5  # words
_CERTAIN, _CONFIDENT, _DOUBTFUL, _RIVAL = 0.98, 0.9, 0.3, 0.003  # the detector's chances
# Shares of distinct words that a language's frequency list knows.
_NATIVE, _FOREIGN, _ALL_BUT_A_FEW = 0.7, 0.4, 0.9
_FEWEST_TO_DOUBT = 12  # distinct words
_SAMPLE_WORDS = 160
# With so few of the likeliest language's words, and so many words, a glance this sure is enough.
_FEW, _ENOUGH_TO_GLANCE, _PLAIN = 0.4, 30, 0.95
_HELD = lazy(r"([a-z])\1\1")
_SPACELESS = lazy_regex(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def detect_songs(songs: Sequence[Lyrics], corpus: Corpus) -> list[str]:
    """For a caller that has no other use for the default language's entries."""
    return detect_languages(songs, corpus, DEFAULT, DEFAULT.lexicon().listed(corpus.words))


def detect_languages(
    songs: Sequence[Lyrics], corpus: Corpus, likeliest: Language, entries: Array
) -> list[str]:
    """`entries` holds the likeliest language's entry for each of the corpus's words."""
    weights = np.ones(len(entries), np.int32)
    unusual = np.flatnonzero(entries["traits"] & (Trait.DICTIONARY | Trait.EVERYDAY) == 0).tolist()
    weights[unusual] = [_weight(corpus.words[word]) for word in unusual]
    weights[entries["traits"] & Trait.VOCABLE != 0] = 0
    is_everyday = entries["traits"] & Trait.EVERYDAY != 0
    telling, everyday = corpus.sum_by_song(weights), corpus.sum_by_song(weights * is_everyday)
    coverage = np.divide(everyday, telling, out=np.ones(len(songs)), where=telling > 0)
    codes, starts = [likeliest.code] * len(songs), corpus.song_tokens
    doubtful: dict[int, tuple[list[str], float]] = {}
    for song in np.flatnonzero(coverage < _WHOLLY).tolist():
        if coverage[song] < _FEW and starts[song + 1] - starts[song] >= _ENOUGH_TO_GLANCE:
            code, confidence = glance(" ".join(songs[song].lines))
            if confidence >= _PLAIN and code in LANGUAGES and code != likeliest.code:
                codes[song] = code
                continue
        tokens = corpus.tokens.word[starts[song] : starts[song + 1]]
        distinct = np.unique(tokens)
        if np.dot(weights[distinct], is_everyday[distinct]) > _MOSTLY * weights[distinct].sum():
            continue  # A chant adds many words, but few distinct ones.
        others, share = _other_runs(tokens, weights, is_everyday)
        if share >= _A_VERSE or coverage[song] < _HARDLY:
            doubtful[song] = list(map(corpus.words.__getitem__, others.tolist())), share
    kinds = [list(filterfalse(is_figure, dict.fromkeys(words))) for words, _ in doubtful.values()]
    for song, own, is_romanised in zip(doubtful, kinds, which_look_romanised(kinds), strict=True):
        codes[song] = _judge(*doubtful[song], own, is_romanised, coverage[song], likeliest)
    return codes


def _weight(word: str) -> int:
    """A number or an `aaah` tells nothing. Without spaces, one token is a whole phrase."""
    if "а" <= word < "ѐ":  # Every word of a Russian song comes here.
        return 1
    if is_figure(word) or _HELD.search(word):
        return 0
    return (len(word) + 1) // 2 if word[0] >= "\u0e00" and _SPACELESS.match(word) else 1


def _other_runs(tokens: Ints, weights: Ints, is_everyday: Flags) -> tuple[Ints, float]:
    """The tokens outside the likeliest language's passages, and their share of the distinct words.

    Slang stands among everyday words, and so makes no runs.
    """
    votes = weights[tokens] * np.where(is_everyday[tokens], -1, 2)
    is_other = np.convolve(votes, np.ones(_RUN, int))[_RUN // 2 :][: len(tokens)] > 0
    others, own = set(tokens[is_other].tolist()), set(tokens[~is_other & (votes < 0)].tolist())
    other = weights[list(others)].sum()
    return tokens[is_other] if others else tokens, other / max(other + len(own - others), 1)


def _judge(
    words: list[str], share: float, distinct: list[str], is_romanised: bool, coverage: float,
    likeliest: Language,
) -> str:  # fmt: skip
    """`words` are the other runs, which hold this `share` of the song's distinct words."""
    code, confidence = _ask_detector(words, distinct)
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
    is_refuted = is_long and known < _FOREIGN
    is_sure = known >= _NATIVE or (is_long and confidence >= _CONFIDENT and not is_refuted)
    if coverage >= _SURELY or (is_mostly_own and not (is_sure and share >= coverage)):
        return likeliest.code
    return code if is_sure or (confidence >= _DOUBTFUL and not is_refuted) else UNDETERMINED


def _ask_detector(words: list[str], distinct: list[str]) -> tuple[str, float]:
    """In a short text it confuses neighbours, so a language with a lexicon may contest its word."""
    # Runs of words from all through the song, since an intro may be in another language.
    every = 1 + len(words) // _SAMPLE_WORDS
    runs = (" ".join(words[start : start + 8]) for start in range(0, len(words), 8 * every))
    sample = " ".join(runs)[: 10 * _SAMPLE_WORDS]
    (code, confidence), *rivals = rank(sample)[:6]
    for rival, chance in rivals if confidence < _CERTAIN else ():
        if rival in LANGUAGES and chance >= _RIVAL * confidence:
            theirs, own = known_share(distinct, rival), known_share(distinct, code)
            is_tie = theirs == own and code not in LANGUAGES and chance > confidence / 4
            if theirs > max(own, _NATIVE) or is_tie or (np.isnan(own) and theirs >= _ALL_BUT_A_FEW):
                return rival, max(confidence, _DOUBTFUL)
    return code, confidence
