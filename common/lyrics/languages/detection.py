"""Names each song's language. A lexicon settles most songs without a detector."""

from collections.abc import Sequence

import numpy as np
import regex

from ...runtime.arrays import Array
from ..text.cleaning import Lyrics
from ..text.corpus import Corpus
from ..text.words import is_figure
from .langid import load_detector
from .language import Language
from .lexicon import Trait

UNDETERMINED = "und"
_SURELY, _PERHAPS, _HARDLY = 0.75, 0.5, 0.25  # shares of words that are the likeliest language's
_CONFIDENT, _DOUBTFUL = 0.9, 0.3
_SAMPLE_CHARACTERS = 800
_SPACELESS = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def detect_languages(
    songs: Sequence[Lyrics], corpus: Corpus, likeliest: Language, entries: Array
) -> list[str]:
    """`entries` holds the likeliest language's entry for each of the corpus's words."""
    weights = np.ones(len(entries), np.int32)
    unusual = np.flatnonzero(entries["traits"] & (Trait.DICTIONARY | Trait.EVERYDAY) == 0).tolist()
    weights[unusual] = [_weight(corpus.words[word]) for word in unusual]
    weights[entries["traits"] & Trait.VOCABLE != 0] = 0
    telling = corpus.sum_by_song(weights)
    everyday = corpus.sum_by_song(weights * (entries["traits"] & Trait.EVERYDAY != 0))
    coverage = np.divide(everyday, telling, out=np.ones(len(songs)), where=telling > 0)
    return [
        likeliest.code if share >= _SURELY else _ask_detector(song, likeliest, share)
        for song, share in zip(songs, coverage.tolist(), strict=True)
    ]


def _weight(word: str) -> int:
    """A number tells nothing. Where no spaces are written, one token is a whole phrase."""
    if is_figure(word):
        return 0
    return (len(word) + 1) // 2 if word[0] >= "\u0e00" and _SPACELESS.match(word) else 1


def _ask_detector(song: Lyrics, likeliest: Language, coverage: float) -> str:
    words = " ".join(dict.fromkeys(song.lines)).lower().split(" ")
    # Runs of words from all through the song, since an intro may be in another language.
    every = 1 + sum(map(len, words)) // _SAMPLE_CHARACTERS
    runs = (" ".join(words[start : start + 8]) for start in range(0, len(words), 8 * every))
    language, confidence = load_detector().classify(" ".join(runs)[: 2 * _SAMPLE_CHARACTERS])
    may_be_slang = language == likeliest.code or language in likeliest.mistaken_for
    if language == likeliest.code and coverage >= _HARDLY:
        return likeliest.code
    if coverage >= _PERHAPS and (may_be_slang or confidence < _CONFIDENT):
        return likeliest.code
    return UNDETERMINED if may_be_slang or confidence < _DOUBTFUL else language
