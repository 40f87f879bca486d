"""Cuts lines at their spaces into pieces, and numbers the distinct ones."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Ints, kernel, signed, step, unsigned
from ..utf8 import bytes_of, copy, eights_of, is_same, to_strings

_BLANK, _OPEN, _CLOSE = b" ()"
_AFTER_ASIDE = sum(1 << byte for byte in b'.,!?;"')
_OWN_KEY = 15  # bytes; up to this length, no two pieces have the same key
_BYTES_PER_SLOT = 24  # Lyrics have a new piece in every 70 bytes or so.
_MIXER = np.uint64(0x9E37_79B9_7F4A_7C15)


class _Distinct(NamedTuple):
    """The distinct pieces, and a hash table of their numbers."""

    text: Ints
    start: Ints
    keys: Ints  # two numbers for each
    slots: Ints


def split(lines: pa.StringArray) -> tuple[pa.DictionaryArray, Ints, Ints]:
    """The pieces, each line's first and the total, and each line's count of `(yeah)` pieces."""
    text, bounds = bytes_of(lines)
    cuts, line_start, asides = cut_at_spaces(lines)
    size, text = int(bounds[-1]), np.concatenate([text[: bounds[-1]], np.zeros(16, np.uint8)])
    slots, count = 256 << (size // _BYTES_PER_SLOT >> 8).bit_length(), -1
    ids = np.empty(len(cuts) - 1, np.int32)
    while count < 0:
        found = _Distinct(
            np.empty(size, np.uint8),
            np.zeros(slots // 2 + 1, np.int32),
            np.empty((slots // 2, 2), np.uint64),
            np.full(slots, -1, np.int32),
        )
        count, slots = _number(text, eights_of(text), cuts, found, ids), 4 * slots
    strings = to_strings(found.text, found.start[: count + 1])
    return pa.DictionaryArray.from_arrays(pa.array(ids), strings, safe=False), line_start, asides


def cut_at_spaces(lines: pa.StringArray) -> tuple[Ints, Ints, Ints]:
    """As `split`, with the cuts in the place of the pieces.

    A cut is twice its place in the bytes, plus one if it is a space and not the end of a line.
    """
    text, bounds = bytes_of(lines)
    blanks = np.count_nonzero(text[bounds[0] : bounds[-1]] == _BLANK)
    cuts = np.empty(blanks + len(lines) + 1, np.uint32)
    line_start, asides = np.zeros(len(bounds), np.int32), np.empty(len(lines), np.int32)
    _cut(text, bounds, cuts, line_start, asides)
    return cuts, line_start, asides


@kernel
def _cut(text: Ints, bounds: Ints, cuts: Ints, line_start: Ints, asides: Ints) -> None:
    count, cuts[0] = 1, 2 * bounds[0]
    for line in range(len(asides)):
        first, end = int(bounds[line]), int(bounds[line + 1])
        for at in range(first, end):  # with no branch, as nothing predicts a word's length
            cuts[np.uint64(count)] = 2 * at + 1
            count += text[np.uint64(at)] == _BLANK
        cuts[count], line_start[line + 1] = 2 * end, count
        asides[line], count = _closing_asides(text, first, end), count + 1


@kernel
def _number(text: Ints, eights: Ints, cuts: Ints, found: _Distinct, ids: Ints) -> int:
    """Return how many pieces are distinct, or -1 if the table is too small for them."""
    known, starts, keys, slots = found
    count, last_slot = 0, len(slots) - 1
    assert keys.shape[1] == 2
    for at in range(len(ids)):
        first, end = signed(cuts[at]) + 1 >> 1, signed(cuts[at + 1]) >> 1
        size = end - first
        # A short piece is its own key: its bytes and its length. Of a longer one it has a hash.
        low = _first_bytes(eights[np.uint64(first)], min(size, 8))
        high = _first_bytes(eights[np.uint64(first + 8)], min(max(size - 8, 0), 7))
        high |= np.uint64(min(size, 255))
        for later in range(first + _OWN_KEY, end):
            low = low * np.uint64(257) + (low >> np.uint64(40)) + np.uint64(text[later])
        mixed = (low ^ low >> np.uint64(32)) * _MIXER + (high ^ high >> np.uint64(32))
        slot = np.int64(mixed * _MIXER >> np.uint64(32)) & last_slot
        while slots[np.uint64(slot)] >= 0:
            piece = unsigned(slots[np.uint64(slot)])
            is_like = not (keys[piece, 0] ^ low | keys[piece, 1] ^ high)
            if is_like and (size <= _OWN_KEY or is_same(text, first, end, known, starts, piece)):
                break
            slot = slot + 1 & last_slot
        if slots[np.uint64(slot)] < 0:
            if count == len(keys):
                return -1
            slots[slot], keys[count, 0], keys[count, 1] = count, low, high
            starts[count + 1] = copy(text, first, end, known, starts[count])
            count += 1
        ids[at] = slots[np.uint64(slot)]
    return count


@step
def _first_bytes(eight: np.uint64, count: int) -> np.uint64:
    """At the top of the number. It takes two shifts, as none may be by all 64 bits."""
    half = np.uint64(32 - 4 * count)
    return eight << half << half


@step
def _closing_asides(text: Ints, first: int, end: int) -> int:
    """How many pieces the asides at a line's end have: three in `Go home (go home) (yeah).`"""
    pieces, at = 0, end - 1
    while True:
        while at >= first and text[at] < 64 and _AFTER_ASIDE >> text[at] & 1:
            at -= 1
        if at < first or text[at] != _CLOSE:
            return pieces
        at, spaces = at - 1, 0
        while at > first and text[at] != _OPEN and text[at] != _CLOSE:
            at, spaces = at - 1, spaces + (text[at] == _BLANK)
        if at <= first or text[at] != _OPEN or text[at - 1] != _BLANK:
            return pieces
        at, pieces = at - 2, pieces + spaces + 1
