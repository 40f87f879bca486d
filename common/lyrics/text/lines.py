"""Cuts many texts into their sung lines. Only a line that may hold a mark goes through Python."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ...runtime.kernel import Flags, Ints, inlined, kernel, step
from .labels import LABEL_STARTS, LONGEST_BRACKETED, mend_line
from .songs import Songs, offsets
from .utf8 import BEYOND, bytes_of, decode, to_strings

# What a character is, as bits. `_UNUSUAL` ones are left to `mend_line`.
_SPACE, _BREAK, _WORD, _BRACKET, _MAY_REPEAT, _UNUSUAL = (1 << bit for bit in range(6))
_LINE_BREAKS = "\n\x0b\x0c\r\x1c\x1d\x1e\x85\u2028\u2029"  # of `str.splitlines`
_OTHER_CASES = {"i": "İı", "s": "ſ", "k": "\u212a"}  # to a pattern that ignores case
_START_BITS = 16
_LOWER = 32  # the bit that makes an ASCII letter small
_A, _R, _X, _Z, _ZERO, _NINE, _BLANK, _OPEN, _CLOSE, _PARENTHESIS = b"arxz09 []("
_TIMES_FIRST, _TIMES_LAST = "×".encode()


class _Lines(NamedTuple):
    """Lines with single spaces, less the empty ones and the plain labels."""

    text: Ints
    start: Ints  # per line, then the total
    starts_stanza: Flags
    is_doubtful: Flags
    song_start: Ints


def sung_lines(texts: pa.StringArray) -> Songs:
    """What `mend_line` leaves of each line of each text."""
    text, bounds = bytes_of(texts)
    most = len(text) // 2 + len(texts) + 1
    found = _Lines(
        np.empty(len(text) + 4, np.uint8),
        np.empty(most, np.int32),
        np.empty(most, np.bool_),
        np.empty(most, np.bool_),
        np.empty(len(bounds), np.int32),
    )
    count = _cut(text, bounds, *_tables(), found)
    doubtful, starts = np.flatnonzero(found.is_doubtful[:count]), found.starts_stanza.data
    cut, lengths = found.text.data, np.diff(found.start[: count + 1])
    kept: list[bytes | memoryview] = []
    spans = np.column_stack([doubtful, found.start[doubtful], found.start[doubtful + 1]])
    position = 0
    for at, first, end in spans.tolist():
        line, starts[at] = mend_line(str(cut[first:end], "utf-8"), bool(starts[at]))
        kept += cut[position:first], line.encode()
        position, lengths[at] = end, len(kept[-1])
        if not line and starts[at]:
            starts[at + 1] = True
    sung, is_sung = b"".join([*kept, cut[position : found.start[count]]]), lengths > 0
    return Songs(
        to_strings(np.frombuffer(sung, np.uint8), offsets(lengths[is_sung])),
        found.starts_stanza[:count][is_sung],
        offsets(is_sung)[found.song_start],
        np.full(len(texts), "", object),
        np.zeros(len(texts), np.bool_),
    )


@cache
def _tables() -> tuple[Ints, Flags]:
    """Each character's bits; and by the slot of its first bytes, whether a word may be a label."""
    characters = np.arange(BEYOND + 1, dtype=np.int32).view("U1")
    kinds = np.zeros(len(characters), np.uint8)
    kinds[np.strings.isalnum(characters)] = _WORD
    kinds[np.strings.isspace(characters)] = _SPACE
    kinds[np.strings.isdecimal(characters)] = kinds[BEYOND] = _UNUSUAL
    for kind, some in ((_BREAK, _LINE_BREAKS), (_BRACKET, "[]{}"), (_MAY_REPEAT, "(")):
        kinds[list(map(ord, some))] = kind
    kinds[_ZERO : _NINE + 1] = _WORD | _MAY_REPEAT
    spellings = {
        "".join(letters).encode()[:4]
        for start in LABEL_STARTS
        for letters in product(*(one + one.upper() + _OTHER_CASES.get(one, "") for one in start))
    }
    words = np.frombuffer(b"".join(spellings), ">u4").astype(np.int64)
    label_starts = np.zeros(1 << _START_BITS, np.bool_)
    label_starts[_slot(words)] = True
    return kinds, label_starts


@kernel
def _cut(text: Ints, bounds: Ints, kinds: Ints, label_starts: Flags, found: _Lines) -> int:
    out, count, size = found.text, 0, 0
    found.start[0] = found.song_start[0] = 0
    for song in range(len(bounds) - 1):
        at, end, starts_stanza = int(bounds[song]), int(bounds[song + 1]), True
        while at < end:
            first, seen, before = size, 0, _SPACE
            while at < end:
                character, length = decode(text, at)
                kind, at = int(kinds[character]), at + length
                if kind & _BREAK:
                    break
                if length == 1 or kind & _SPACE:
                    out[size] = _BLANK if kind & _SPACE else character
                    size += 1 - (kind & before & _SPACE)
                else:
                    for back in range(length, 0, -1):
                        out[size] = text[at - back]
                        size += 1
                seen, before = seen | kind, kind
            size -= size > first and before & _SPACE != 0
            if size == first or (seen & _BRACKET and _is_heading(out, first, size)):
                size, starts_stanza = first, True
                continue
            found.is_doubtful[count] = (
                seen & (_WORD | _BRACKET | _UNUSUAL) != _WORD
                or _may_be_label(out, first, size, label_starts)
                or (seen & _MAY_REPEAT != 0 and _may_repeat(out, first, size))
            )
            found.starts_stanza[count], starts_stanza = starts_stanza, False
            count += 1
            found.start[count] = size
        found.song_start[song + 1] = count
    return count


@inlined
def _slot(four_bytes: Any) -> Any:
    return four_bytes * 40_503_001 >> 24 & (1 << _START_BITS) - 1


@inlined
def _is_letter(byte: int) -> bool:
    return _A <= byte | _LOWER <= _Z


@step
def _is_heading(line: Ints, first: int, end: int) -> bool:
    """Whether it is all in square brackets, and of three words at most or of names alone."""
    if line[first] != _OPEN or line[end - 1] != _CLOSE or end - first - 2 > LONGEST_BRACKETED:
        return False
    words, has_letter, has_small = 0, False, False
    for at in range(first + 1, end - 1):
        byte = int(line[at])
        if byte & ~_LOWER == _OPEN or byte & ~_LOWER == _CLOSE:  # Curly ones differ by that bit.
            return False
        starts_word = at == first + 1 or line[at - 1] == _BLANK
        words, has_letter = words + starts_word, has_letter | _is_letter(byte)
        has_small |= starts_word and byte >= _A
    return has_letter and (words <= 3 or not has_small)


@step
def _may_be_label(line: Ints, at: int, end: int, label_starts: Flags) -> bool:
    while at < end and line[at] < 0x80 and not _is_letter(int(line[at])):
        at += 1
    word = 0
    for place in range(at, at + 4):
        word = word << 8 | line[place]
    return bool(label_starts[_slot(word)])


@step
def _may_repeat(line: Ints, first: int, end: int) -> bool:
    """Whether it has what `(x2)`, `(repeat)`, `(2 times)`, `x2`, `2x` and `1st verse` have."""
    for at in range(first + 1, end):
        one, other = int(line[at - 1]), int(line[at])
        is_digit = _ZERO <= other <= _NINE
        if one == _PARENTHESIS and (
            is_digit or other | _LOWER == _X or other | _LOWER == _R or other == _TIMES_FIRST
        ):
            return True
        if is_digit and (one | _LOWER == _X or one == _TIMES_LAST):
            return True
        if _ZERO <= one <= _NINE and (_is_letter(other) or other >= 0x80):
            return True
    return False
