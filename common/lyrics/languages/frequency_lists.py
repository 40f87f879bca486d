"""What `wordfreq` knows of the languages that have no lexicon here."""

import logging
from functools import cache, lru_cache

from ..text.cleaning import Lyrics
from ..text.words import is_figure
from .lexicon import COMMONEST

SPACELESS = frozenset(["zh", "yue", "wuu", "ja", "th", "lo", "km", "my", "bo", "dz"])
NEEDS_CJK = frozenset(["zh", "ja", "ko"])
_LISTED_UNDER = {"no": "nb", "tl": "fil", "hr": "sh", "sr": "sh", "bs": "sh"}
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
