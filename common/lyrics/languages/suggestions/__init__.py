"""The words and two-word phrases that are worth offering as rhymes, and how common each is."""

from ..language import Language
from ..phonemes import vowels_of
from ..registry import DEFAULT
from .blocked import is_blocked
from .english import english_phrases, english_words
from .frequency_list import listed_words
from .patterns import phrases_by_pattern

SOURCES = ("wordfreq",)


def suggested_words(language: Language) -> dict[str, float]:
    """With their Zipf values. Names, abbreviations and slurs are left out."""
    is_english = language.code == DEFAULT.code
    return offered(english_words() if is_english else listed_words(language), language)


def offered(words: dict[str, float], language: Language) -> dict[str, float]:
    return {
        word: zipf
        for word, zipf in words.items()
        if not (is_blocked(word, language.code) or _is_spelt_out(word, language))
    }


def suggested_phrases(language: Language, words: dict[str, float]) -> dict[str, float]:
    """Phrases of those words, with values on the same scale."""
    if language.code == DEFAULT.code:
        return english_phrases(words)
    return phrases_by_pattern(language.code, words)


def _is_spelt_out(word: str, language: Language) -> bool:
    """Whether it has a syllable for each letter, as `sms` has."""
    if not 1 < len(word) < 6:
        return False
    return len(vowels_of(language.lexicon().pronunciations(word)[0])) >= len(word)
