"""What counts as a word."""

from functools import lru_cache

import regex

from .characters import mend_characters

_WORD = regex.compile(
    r"\p{L}(?:\.\p{L})+(?![\p{L}\p{N}])"  # initials: u.s.a
    r"|\d+(?:[.,]\d+)+"  # 1,000 and 3.5
    r"|[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
    r"(?:(?:'|\*+)[\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*"  # don't, f**k
)


@lru_cache(maxsize=200_000)
def words_of(piece: str) -> tuple[str, ...]:
    """The lower-case words in a run of characters between spaces."""
    piece = piece.replace("İ", "i").lower()  # Python lowers Turkish İ to two characters.
    return (piece,) if piece.isalpha() else tuple(_WORD.findall(piece))


def plain_phrase(phrase: str) -> str:
    """Its words, in lower case, with a space between."""
    return " ".join(word for piece in mend_characters(phrase).split() for word in words_of(piece))
