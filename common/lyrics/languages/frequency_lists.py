"""What `wordfreq` knows of the languages that have no lexicon here."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from math import nan
from unicodedata import normalize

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
    listed = _listed(language)
    if not (listed and words):
        return nan
    bare = _without_accents(language) if all(map(str.isascii, words)) else listed
    return sum(word.rpartition("'")[2].casefold() in bare for word in words) / len(words)


@cache
def _listed(language: str) -> frozenset[str]:
    import wordfreq

    language = _LISTED_UNDER.get(language, language)
    if language in NEEDS_CJK or language not in wordfreq.available_languages():
        return frozenset()
    return frozenset(wordfreq.iter_wordlist(language, "small"))


@cache
def _without_accents(language: str) -> frozenset[str]:
    words = normalize("NFKD", " ".join(_listed(language)).translate(_UNDECOMPOSED))
    return frozenset(words.encode("ascii", "ignore").decode().split())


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
