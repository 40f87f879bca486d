"""The words and two-word phrases that are worth offering as rhymes, and how common each is."""

from ..language import Language
from ..lexicon import Trait
from ..registry import DEFAULT
from .blocked import is_blocked
from .english import english_phrases, english_words
from .patterns import phrases_by_pattern

SOURCES = ("pysle", "symspellpy", "textblob", "vaderSentiment", "wordfreq")
_RAREST_ZIPF = 2.3
# A name is about as common in English as anywhere. So is a word that is only quoted.
_SHARED_ZIPF, _SURELY_ENGLISH = 0.4, 2.5
_SHORT, _RAREST_SHORT = 3, 3.6  # Rarer words of so few letters are mostly abbreviations.


def suggested_words(language: Language) -> dict[str, float]:
    """With their Zipf values. Names, abbreviations and slurs are left out."""
    words = english_words() if language.code == DEFAULT.code else _own_words(language)
    return {word: zipf for word, zipf in words.items() if not is_blocked(word, language.code)}


def suggested_phrases(language: Language, words: dict[str, float]) -> dict[str, float]:
    """Phrases of those words, with values on the same scale."""
    if language.code == DEFAULT.code:
        return english_phrases(words)
    return phrases_by_pattern(language.code, words)


def _own_words(language: Language) -> dict[str, float]:
    """For a language whose lexicon is a frequency list in lower case, with no parts of speech."""
    lexicon = language.lexicon()
    words = lexicon.dictionary_words(_RAREST_ZIPF)
    own, english = lexicon.listed(words), DEFAULT.lexicon().listed(words)["zipf"].tolist()
    return {
        word: zipf
        for word, zipf, traits, abroad in zip(
            words, own["zipf"].tolist(), own["traits"].tolist(), english, strict=True
        )
        if traits & Trait.FUNCTION
        or (
            abroad < max(zipf - _SHARED_ZIPF, _SURELY_ENGLISH)
            and (len(word) > _SHORT or (len(word) == _SHORT and zipf >= _RAREST_SHORT))
            and "'" not in word
        )
    }
