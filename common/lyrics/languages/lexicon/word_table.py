"""A hash table of words in plain arrays, so that it can be memory-mapped."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ....runtime.kernel import Ints, kernel, unsigned
from ...text.songs import offsets
from ...text.utf8 import encoded, is_same, to_strings

_FEW = 8  # So many words are found sooner than the kernel is called.
_GROUP = 256  # words
# What each byte adds to zlib's checksum.
_CHECKSUMS = np.array([crc32(bytes([byte]), 0xFFFF_FFFF) ^ 0xFFFF_FFFF for byte in range(256)])


class WordArrays(NamedTuple):
    text: Ints  # in UTF-8
    bounds: Ints
    # The low bits of a word's checksum choose its slot, or else it takes the next free one. The
    # slot holds the other bits, and in place of the low ones the word's row plus 1.
    slots: Ints


def word_arrays(words: Sequence[bytes]) -> WordArrays:
    mask, keys = _mask_for(len(words)), np.fromiter(map(crc32, words), np.int64, len(words))
    rows, before = np.argsort(keys & mask), np.arange(len(words))
    places = np.maximum.accumulate((keys[rows] & mask) - before) + before
    slots = np.zeros(places.max(initial=mask) + 2, np.uint32)  # The last is always free.
    slots[places] = keys[rows] & ~mask | rows + 1
    text = np.frombuffer(b"".join(words), np.uint8)
    return WordArrays(text, offsets(list(map(len, words))), slots)


def _mask_for(words: int) -> int:
    """At least half of the slots stay free."""
    return (2 << words.bit_length()) - 1


class WordTable:
    """A word's row is its place among those that the table was made of, or else -1."""

    def __init__(self, arrays: WordArrays) -> None:
        self._arrays = arrays
        self._mask = _mask_for(len(self))
        # Python reads single items faster from these.
        self._text, self._bounds, self._slots = (array.data for array in arrays)

    def __len__(self) -> int:
        return len(self._arrays.bounds) - 1

    def row(self, word: str) -> int:
        checksum = crc32(key := word.encode())
        at = checksum & self._mask
        while slot := self._slots[at]:
            if slot ^ checksum <= self._mask:
                row = (slot & self._mask) - 1
                if self._text[self._bounds[row] : self._bounds[row + 1]] == key:
                    return row
            at += 1
        return -1

    def rows(self, words: Sequence[str]) -> Ints:
        if len(words) <= _FEW:
            return np.array(list(map(self.row, words)), int)
        rows = np.empty(len(words), int)
        _find(*encoded(words), self._arrays, self._mask, np.empty((_GROUP, 2), int), rows)
        return rows

    def words(self, rows: Ints) -> list[str]:
        strings = to_strings(self._arrays.text, self._arrays.bounds)
        return list(strings.take(rows).to_pylist())


@kernel
def _find(text: Ints, bounds: Ints, table: WordArrays, mask: int, held: Ints, rows: Ints) -> None:
    """The table is seldom in the processor's cache. So short loops first read into `held` what
    each word's search will need, which lets the processor wait for many words at once."""
    for first in range(0, len(rows), _GROUP):
        end = min(first + _GROUP, len(rows))
        for word in range(first, end):
            checksum = 0xFFFF_FFFF
            for at in range(bounds[word], bounds[word + 1]):
                checksum = _CHECKSUMS[(checksum ^ text[unsigned(at)]) & 255] ^ checksum >> 8
            rows[word] = checksum ^ 0xFFFF_FFFF
        for word in range(first, end):
            held[word - first, 0] = table.slots[rows[word] & mask]
        for word in range(first, end):
            held[word - first, 1] = table.bounds[(held[word - first, 0] & mask) - 1]
        for word in range(first, end):
            held[word - first, 0] = table.text[held[word - first, 1] - 1] if len(table.text) else 0
        for word in range(first, end):
            checksum, rows[word] = rows[word], -1
            at = checksum & mask
            while table.slots[at] and rows[word] < 0:
                row = (table.slots[at] & mask) - 1
                if table.slots[at] ^ checksum <= mask and is_same(
                    text, bounds[word], bounds[word + 1], table.text, table.bounds, row
                ):
                    rows[word] = row
                at += 1
