"""Names each song's language. The lexicon settles most English songs without a detector."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from ...text.cleaning import Lyrics
from ...text.corpus import Corpus
from .langid import load_detector
from .lexicon import Trait

ENGLISH, UNDETERMINED = "en", "und"
_SURELY_ENGLISH = 0.75  # share of words
_PERHAPS_ENGLISH = 0.5
_HARDLY_ENGLISH = 0.25
_CONFIDENT, _DOUBTFUL = 0.9, 0.3
_SAMPLE_CHARACTERS = 800
_HEARD_AS_ENGLISH = {ENGLISH, "pcm", "zxx"}  # Slang passes for Nigerian Pidgin or for no language.
_SPACELESS = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def detect_languages(songs: Sequence[Lyrics], corpus: Corpus, entries: NDArray[Any]) -> list[str]:
    """`entries` holds the lexicon's entry for each of the corpus's words."""
    weights = np.array([1 if word.isascii() else _weight(word) for word in corpus.words], np.int32)
    weights[entries["traits"] & Trait.VOCABLE != 0] = 0
    weights[[index for index, word in enumerate(corpus.words) if word[0].isdigit()]] = 0
    telling = corpus.sum_by_song(weights)
    english = corpus.sum_by_song(weights * (entries["traits"] & Trait.ENGLISH != 0))
    coverage = np.divide(english, telling, out=np.ones(len(songs)), where=telling > 0)
    return [
        ENGLISH if share >= _SURELY_ENGLISH else _ask_detector(song, share)
        for song, share in zip(songs, coverage.tolist(), strict=True)
    ]


def _weight(word: str) -> int:
    """Where no spaces are written, one token is a whole phrase."""
    return (len(word) + 1) // 2 if word[0] >= "\u0e00" and _SPACELESS.match(word) else 1


def _ask_detector(song: Lyrics, coverage: float) -> str:
    words = " ".join(dict.fromkeys(song.lines)).lower().split(" ")
    # Runs of words from all through the song, since an intro may be in another language.
    every = 1 + sum(map(len, words)) // _SAMPLE_CHARACTERS
    runs = (" ".join(words[start : start + 8]) for start in range(0, len(words), 8 * every))
    language, confidence = load_detector().classify(" ".join(runs)[: 2 * _SAMPLE_CHARACTERS])
    if language == ENGLISH and coverage >= _HARDLY_ENGLISH:
        return ENGLISH
    if coverage >= _PERHAPS_ENGLISH and (language in _HEARD_AS_ENGLISH or confidence < _CONFIDENT):
        return ENGLISH
    return UNDETERMINED if language in _HEARD_AS_ENGLISH or confidence < _DOUBTFUL else language
