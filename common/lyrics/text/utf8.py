"""Arrow's strings as the kernels read and write them: UTF-8 bytes, and where each string starts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...runtime.attributes import cached_property
from ...runtime.kernel import Flags, Ints, inlined
from .sieve import Sieve

BEYOND = 0xFFFF  # stands for every character outside the basic plane
_FEW = 200  # strings. Arrow is quicker for each, but it compiles the pattern in every call.
_sieve = lru_cache(maxsize=64)(Sieve)


def bytes_of(strings: pa.StringArray) -> tuple[Ints, Ints]:
    """The bytes, and each string's first one followed by the end of the last."""
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, np.int32)[strings.offset : strings.offset + len(strings) + 1]
    return np.frombuffer(data, np.uint8), bounds


class WordList(list[str]):
    """Words that keep their Arrow array, which many steps need. It does not follow later edits."""

    @classmethod
    def of(cls, strings: pa.StringArray) -> Self:
        words = cls(strings.to_pylist())
        vars(words)["strings"] = strings
        return words

    @cached_property
    def strings(self) -> pa.StringArray:
        return pa.array(self, pa.string())


def encoded(words: Sequence[str]) -> tuple[Ints, Ints]:
    return bytes_of(words.strings if isinstance(words, WordList) else pa.array(words, pa.string()))


def picked(words: Sequence[str], places: Ints) -> list[str]:
    return list(map(words.__getitem__, places.tolist()))


def matching(strings: pa.Array, pattern: str) -> Flags:
    """In which of them an RE2 pattern is found."""
    if len(strings) <= _FEW:
        return np.array([*map(bool, map(_sieve(pattern).found_in, strings.to_pylist()))], np.bool_)
    return np.asarray(pc.match_substring_regex(strings, pattern))


def to_strings(text: Ints, bounds: Ints) -> pa.StringArray:
    """The reverse of `bytes_of`. Nothing is copied."""
    return pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(text))


@inlined
def decode(text: Ints, at: int) -> tuple[int, int]:
    """The character at a place, and its length."""
    first = int(text[at])
    if first < 0x80:
        return first, 1
    if first < 0xE0:
        return (first & 31) << 6 | text[at + 1] & 63, 2
    if first < 0xF0:
        return (first & 15) << 12 | (text[at + 1] & 63) << 6 | text[at + 2] & 63, 3
    return BEYOND, 4


@inlined
def is_same(text: Ints, first: int, end: int, others: Ints, bounds: Ints, row: int) -> bool:
    """Whether a stretch of the text is one of some other strings."""
    at = int(bounds[row])
    if bounds[row + 1] - at != end - first:
        return False
    while first < end and text[first] == others[at]:
        first, at = first + 1, at + 1
    return first == end
