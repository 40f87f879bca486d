"""Arrow's strings as the kernels read and write them: UTF-8 bytes, and where each string starts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...runtime.attributes import cached_property
from ...runtime.kernel import Flags, Ints, inlined, kernel, step
from .sieve import Sieve

BEYOND = 0xFFFF  # stands for every character outside the basic plane
_FEW = 200  # strings. Arrow is quicker for each, but it compiles the pattern in every call.
_ONES = np.uint64(0x0101_0101_0101_0101)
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


def copied_runs(strings: pa.StringArray, firsts: Ints, counts: Ints) -> pa.StringArray:
    """So many strings from each first one on. Arrow's `take` would copy them one by one."""
    text, bounds = bytes_of(strings)
    out = np.empty((bounds[firsts + counts] - bounds[firsts]).sum(), np.uint8)
    out_bounds = np.zeros(counts.sum() + 1, np.int32)
    _copy_runs(text, bounds, firsts, counts, out, out_bounds)
    return to_strings(out, out_bounds)


@kernel
def _copy_runs(
    text: Ints, bounds: Ints, firsts: Ints, counts: Ints, out: Ints, out_bounds: Ints
) -> None:
    done = 0
    for run in range(len(firsts)):
        first, count = int(firsts[run]), int(counts[run])
        shift = out_bounds[done] - bounds[first]
        copy(text, bounds[first], bounds[first + count], out, out_bounds[done])
        for at in range(1, count + 1):
            out_bounds[np.uint64(done + at)] = bounds[np.uint64(first + at)] + shift
        done += count


def joined(
    strings: pa.StringArray, firsts: Ints, counts: Ints, separator: str, step: int = 1
) -> pa.StringArray:
    """For each first string, `separator.join(strings[first::step][:count])`. No count is 0."""
    text, bounds = bytes_of(strings)
    sizes = bounds[firsts + (counts - 1) * step + 1] - bounds[firsts] + counts
    out, out_bounds = np.empty(sizes.sum(), np.uint8), np.zeros(len(firsts) + 1, np.int32)
    _join(text, bounds, firsts, counts, step, ord(separator), out, out_bounds)
    return to_strings(out, out_bounds)


@kernel
def _join(
    text: Ints, bounds: Ints, firsts: Ints, counts: Ints, step: int, separator: int, out: Ints,
    out_bounds: Ints,
) -> None:  # fmt: skip
    size = 0
    for run in range(len(firsts)):
        for place in range(firsts[run], firsts[run] + counts[run] * step, step):
            size = copy(text, bounds[place], bounds[place + 1], out, size) + 1
            out[size - 1] = separator
        size = out_bounds[run + 1] = size - 1


def eights_of(text: Ints) -> Ints:
    """The eight bytes from each place on, as a number. The text must end in eight spare ones."""
    return np.ndarray(len(text) - 7, "<u8", text, strides=(1,))


@step
def places_of(eight: np.uint64, byte: int) -> np.uint64:
    """Its lowest set bit lies in the first of the eight bytes that is this one. Else it is 0."""
    others = eight ^ _ONES * np.uint64(byte)
    return (others - _ONES) & ~others & _ONES << np.uint64(7)


@step
def copy(text: Ints, first: int, end: int, out: Ints, at: int) -> int:
    """Write a stretch of the text at a place, and return the place after it."""
    for index in range(end - first):
        out[np.uint64(at + index)] = text[np.uint64(first + index)]
    return int(at + end - first)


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
