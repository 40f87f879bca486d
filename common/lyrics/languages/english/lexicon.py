"""The English lexicon, which `dictionary` builds, with its guesses at other words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ....runtime.arrays import Array
from ..lexicon.file_format import NAME, cached_arrays
from ..lexicon.lexicon import Guess, Guessed, Lexicon
from .unknown_words import guess_all
from .word_lists import SCAT

LONGEST_WORD = 23


class EnglishLexicon(Lexicon):
    def __init__(self, arrays: Sequence[Array]) -> None:
        super().__init__(arrays, lambda *_: Guess([]))

    def pronunciations(self, word: str) -> list[bytes]:
        return self._listed(word) or guess_all([word], self._listed, self._zipf)[0].variants

    def guess_anew(self, words: Sequence[str]) -> list[Guessed]:
        guesses = guess_all(words, self._listed, self._zipf)
        return list(map(self._guessed, words, map(_with_scat, words, guesses)))

    def _zipf(self, word: str) -> float:
        return entry[4] if (entry := self._entry(word)) else 0.0


@cache
def load_lexicon() -> Lexicon:
    return EnglishLexicon(cached_arrays(Path(__file__).with_name(NAME)))


def _with_scat(word: str, found: Guess) -> Guess:
    """A word made of vocables takes the traits of one."""
    if found.spelling_of or len(word) > LONGEST_WORD or not word.isascii():
        return found
    return Guess(found.variants, "lalala") if SCAT.fullmatch(word) else found
