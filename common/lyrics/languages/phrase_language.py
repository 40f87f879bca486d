"""The language of a phrase, which is too short for the detector."""

from ...errors import InputError
from ..text.words import plain_phrase
from .language import Language
from .lexicon import Trait
from .registry import DEFAULT, LANGUAGES

_LAST_WORDS = 5
_COMMONER = 1.0  # Zipf units a word, by which another language must lead the default one


def known_language(code: str | None) -> Language:
    if not (language := LANGUAGES.get(code or DEFAULT.code)):
        raise InputError(f"language: rhymes are known only for {', '.join(LANGUAGES)}")
    return language


def phrase_language(phrase: str, code: str | None) -> Language:
    """The one with that code, or without it the one in which the words are commonest."""
    words = plain_phrase(phrase).split()[-_LAST_WORDS:]
    if code or (DEFAULT.lexicon().listed(words)["traits"] & Trait.EVERYDAY).all():
        return known_language(code)
    from wordfreq import zipf_frequency

    def commonness(code: str) -> float:
        lead = _COMMONER * (code == DEFAULT.code and "".join(words).isascii())
        return float(sum(zipf_frequency(word, code, "small") + lead for word in words))

    by_commonness = map(known_language, sorted(LANGUAGES, key=commonness, reverse=True))
    spoken = (one for one in by_commonness if any(map(one.lexicon().pronunciations, words)))
    return next(spoken, DEFAULT)
