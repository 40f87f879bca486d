"""Tells the language of a few words, which is too little for the detector of songs."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from ....errors import InputError
from ...text.tokens.words import is_figure, plain_phrase
from ..language import Language
from ..lexicon.frequency_lists import zipf_of
from ..lexicon.lexicon import Trait
from ..registry import DEFAULT, LANGUAGES, SECOND_CHOICES
from .naive_bayes import rank

_LAST_WORDS = 24
# Zipf values that stand in for those of words which a language's short list lacks: for any word,
# for one that the default language has, and for one with a letter that the language lacks.
_UNLISTED, _DEFAULTS_OWN, _UNWRITTEN = 2.0, 0.5, -3.0
_ACCENTED = 1.5  # in the default language, of a word such as `café`
# By how much another language must beat the default: for a word that this has, and for another.
_MARGIN, _SMALL_MARGIN = 1.3, 0.8
_CLEARLY = 0.3  # by how much one of `SECOND_CHOICES` must beat the others, for each word
_MOST = 6.0  # for an everyday word of the default language: `jest` is Polish for "is"
_USUAL, _EVERYDAY, _RARE = 4.0, 2.8, 2.3
_SURE = 0.9  # the detector's chance, among the languages that have rhymes
_FEWEST_LETTERS = 8


def known_language(code: str | None) -> Language:
    if not (language := LANGUAGES.get(code or DEFAULT.code)):
        raise InputError(f"language: rhymes are known only for {', '.join(LANGUAGES)}")
    return language


def phrase_language(phrase: str, code: str | None) -> Language:
    return known_language(code or detect_phrases([phrase])[0])


def detect_phrases(texts: Sequence[str]) -> list[str]:
    """For each text, the code of the language in which its words are commonest."""
    split = [plain_phrase(text).split()[-_LAST_WORDS:] for text in texts]
    split = [[word for word in words if not is_figure(word)] for words in split]
    entries = DEFAULT.lexicon().listed([word for words in split for word in words])
    is_everyday = entries["traits"] & Trait.EVERYDAY != 0
    zipf = np.maximum(entries["zipf"], _EVERYDAY * is_everyday)  # Print seldom has `o'er`.
    is_plain = (is_everyday & (zipf >= _USUAL) | (entries["traits"] & Trait.VOCABLE != 0)).tolist()
    bounds = pairwise(accumulate(map(len, split), initial=0))
    return [
        DEFAULT.code if all(is_plain[first:end]) else _likeliest(words, zipf[first:end].tolist())
        for words, (first, end) in zip(split, bounds, strict=True)
    ]


def _likeliest(words: list[str], default: list[float]) -> str:
    """`default` holds the words' Zipf values in the default language."""
    scores = {DEFAULT.code: sum(map(_default_zipf, words, default))}
    for code in LANGUAGES:
        if code != DEFAULT.code:
            scores[code] = sum(_zipf(*word, code) for word in zip(words, default, strict=True))
            scores[code] -= _CLEARLY * len(words) * (code in SECOND_CHOICES)
    best, text = max(scores, key=scores.__getitem__), " ".join(words)
    if max(default) >= _RARE or len(text) <= _FEWEST_LETTERS or "'" in text:
        return best
    # Rare words are on no short list, so their letters must tell.
    chances = {code: chance for code, chance in rank([text])[0] if code in LANGUAGES}
    heard = max(chances, key=chances.__getitem__)
    is_sure = chances[heard] >= _SURE * sum(chances.values())
    return heard if is_sure and best == DEFAULT.code else best


def _default_zipf(word: str, zipf: float) -> float:
    if word.isascii():
        return zipf + _MARGIN if zipf >= _RARE else _UNLISTED + _SMALL_MARGIN
    return _ACCENTED if re.search("[a-z]", word) else _UNWRITTEN


def _zipf(word: str, default: float, code: str) -> float:
    """ASCII is written in songs of any language, but a single letter tells nothing."""
    if not word.isascii() and re.search(f"[^\\W\\d{LANGUAGES[code].letters}]", word):
        return _UNWRITTEN
    if len(word) == 1 and word.isascii():
        return default
    unlisted = _DEFAULTS_OWN if default >= _RARE else _UNLISTED
    # The lists hold `l'amour` as `l` and `amour`.
    zipf = zipf_of(re.sub("^(?:.|qu)'(?=..)", "", word), code) or unlisted
    return min(zipf, _MOST) if default >= _EVERYDAY else zipf
