"""What `wordfreq` knows of the languages that have no lexicon here."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import nan
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

import numpy as np

from ...runtime.arrays import Array
from ...runtime.cache import built_once, digest_files, digest_versions
from ..text.cleaning import Lyrics
from ..text.words import is_figure
from .lexicon import COMMONEST

SPACELESS = frozenset(["zh", "yue", "wuu", "ja", "th", "lo", "km", "my", "bo", "dz"])
NEEDS_CJK = frozenset(["zh", "ja", "ko"])
_LISTED_UNDER = {"no": "nb", "tl": "fil", "hr": "sh", "sr": "sh", "bs": "sh"}
_UNDECOMPOSED = str.maketrans({"ł": "l", "ı": "i", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe"})
# jieba prints its progress, and resets its log level when it is imported.
logging.getLogger("jieba").addFilter(lambda record: record.levelno >= logging.WARNING)


def can_segment(language: str, cjk: bool) -> bool:
    return cjk and language in ("zh", "ja")


def has_words(language: str, cjk: bool) -> bool:
    return language not in SPACELESS or can_segment(language, cjk)


def segmented(song: Lyrics, language: str) -> Lyrics:
    """The song with spaces between its words."""
    import wordfreq

    return song._replace(lines=[" ".join(wordfreq.tokenize(line, language)) for line in song.lines])


@cache
def commonest(language: str) -> frozenset[str]:
    """Empty if there is no list for the language."""
    import wordfreq

    language = _LISTED_UNDER.get(language, language)
    if language not in wordfreq.available_languages():
        return frozenset()
    return frozenset(wordfreq.top_n_list(language, COMMONEST, "small"))


def known_share(words: Sequence[str], language: str) -> float:
    """Of words that are listed at all, with or without their accents. NaN if there is no list."""
    listed = _listed(language, all(map(str.isascii, words)))
    if not (len(listed) and words):
        return nan
    keys = _checksums(word.rpartition("'")[2].casefold() for word in words)
    return float(np.mean(listed[np.searchsorted(listed, keys) % len(listed)] == keys))


@cache
def _listed(language: str, without_accents: bool) -> Array:
    """The sorted checksums of a list's words. They are kept, as a list is slow to load."""
    language = _LISTED_UNDER.get(language, language)

    def write(folder: Path) -> None:
        import wordfreq

        has_list = language not in NEEDS_CJK and language in wordfreq.available_languages()
        text = " ".join(wordfreq.iter_wordlist(language, "small")) if has_list else ""
        bare = normalize("NFKD", text.translate(_UNDECOMPOSED)).encode("ascii", "ignore").decode()
        for name, words in (("words", text), ("bare", bare)):
            np.save(folder / name, np.unique(_checksums(words.split())))

    key = f"{language}-{digest_files([Path(__file__)])}-{digest_versions('wordfreq')}"
    name = "bare.npy" if without_accents else "words.npy"
    return np.asarray(np.load(built_once(f"words-{key}", write) / name))


def _checksums(words: Iterable[str]) -> Array:
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint32)


@lru_cache(maxsize=50_000)
def is_common(word: str, language: str) -> bool:
    """The lists hold words in `wordfreq`'s own form: `l'amour` is `l` and `amour`, `ß` is `ss`."""
    import wordfreq

    listed = commonest(language)
    if word in listed or is_figure(word):
        return True
    if word.isascii() and word.isalpha():
        return False
    parts = wordfreq.lossy_tokenize(word, _LISTED_UNDER.get(language, language))
    return all(part in listed for part in parts)
