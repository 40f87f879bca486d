"""What each distinct run of characters between spaces looks like, in any script."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...runtime.firsts import extended
from ...runtime.kernel import Floats, Ints, inlined, kernel
from ...runtime.lanes import LANES, aligned
from ..text.utf8 import bytes_of, decode

# Kinds of character.
(
    _OTHER, _LOWER, _UPPER, _SPACELESS, _DIGIT, _PERIOD, _EXCLAMATION, _COMMA, _COLON, _QUOTE,
    _BRACKET, _APOSTROPHE, _DASH,
) = range(13)  # fmt: skip
_MARKS = {
    _PERIOD: ".。।",
    _EXCLAMATION: "!?！？…",
    _COMMA: ",;，、",
    _COLON: ":：",
    _QUOTE: '"“”„«»「」',
    _BRACKET: "()[]（）",
    _APOSTROPHE: "'",
    _DASH: "-–—|•/",
}
_CASED_END = 0x530  # Latin, Greek and Cyrillic
# Columns of a piece. Each is a count, so a text's is their sum.
(
    WORDS,  # 1, or half the characters of a script without spaces
    LETTERS,
    LONG,
    SHORT,
    NUMBER,
    CAPITAL,  # starts with one
    SHOUTED,
    INNER_CAPITAL,  # as where two entries of a list have run together
    PERIODS,
    EXCLAMATIONS,
    COMMAS,
    COLONS,
    QUOTES,
    BRACKETS,
    APOSTROPHES,
    DASH,  # stands alone, or ends the piece
) = range(16)
COLUMNS = 16
_LONG, _SHORT = 8, 2  # letters
_SLOT_BITS = 12  # of the table that remembers shapes


class Pieces(NamedTuple):
    """Most pieces have one of a few shapes, whose columns so stay in the processor's cache."""

    counts: Floats  # per shape, a row of `LANES` that starts with its columns
    shape: Ints
    word: Ints  # a hash of its letters in lower case; all numbers have the same
    ending: Ints  # and of its last two


@cache
def _alphabet() -> tuple[Ints, Ints]:
    """Per character of the basic plane, its kind and its lower case."""
    kinds, lower = np.full(0x10000, _LOWER, np.uint8), np.arange(0x10000, dtype=np.int32)
    kinds[0x2000:0x3040] = kinds[0xFE00:] = _OTHER
    kinds[0x3040:0xA000] = kinds[0x0E00:0x0F00] = _SPACELESS
    cased = np.arange(_CASED_END, dtype=np.int32).view("U1")
    lower[:_CASED_END] = np.strings.lower(cased).astype("U1").view(np.int32)
    tests = np.strings.isupper(cased), np.strings.isalpha(cased), np.strings.isdigit(cased)
    kinds[:_CASED_END] = np.select(tests, [_UPPER, _LOWER, _DIGIT], _OTHER)
    for kind, marks in _MARKS.items():
        kinds[list(map(ord, marks))] = kind
    return kinds, lower


def describe_pieces(pieces: pa.StringArray) -> Pieces:
    count = len(pieces)
    shape, ending = np.empty((2, count), np.int32)
    found = Pieces(aligned(count, LANES), shape, np.empty(count, np.int64), ending)
    row, seen = np.empty(LANES, np.int32), np.zeros((1 << _SLOT_BITS, 2), np.int64)
    shapes = _describe(*bytes_of(pieces), *_alphabet(), row, seen, found)
    return found._replace(counts=found.counts[:shapes])


@kernel
def _describe(
    text: Ints, bounds: Ints, kinds: Ints, lower: Ints, row: Ints, seen: Ints, pieces: Pieces
) -> int:
    """Return the number of shapes. One that has lost its slot in `seen` is only listed again."""
    shapes = 0
    for piece in range(len(bounds) - 1):
        word, ending = _read(text, bounds[piece] + 0, bounds[piece + 1], kinds, lower, row)
        key = 1
        for column in range(0, COLUMNS, 2):
            key = extended(key, int(np.int64(row[column])) << 20 | row[column + 1])
        slot = seen[np.uint64(key) >> np.uint64(64 - _SLOT_BITS)]
        if slot[0] != key:
            for column in range(LANES):
                pieces.counts[shapes, column] = row[column]
            slot[0], slot[1], shapes = key, shapes, shapes + 1
        pieces.shape[piece], pieces.word[piece], pieces.ending[piece] = slot[1], word, ending
    return shapes


@inlined
def _read(text: Ints, at: int, end: int, kinds: Ints, lower: Ints, row: Ints) -> tuple[int, int]:
    """Fill the row with a piece's columns, and return its word and its ending."""
    for column in range(LANES):
        row[column] = 0
    word = ending = letters = spaceless = capitals = 0
    before, last_mark = _OTHER, _OTHER
    while at < end:
        character, size = decode(text, at)
        kind, at = int(kinds[np.uint64(character)]), at + size
        if _LOWER <= kind <= _SPACELESS:
            if kind == _UPPER:
                row[CAPITAL] |= letters == 0
                row[INNER_CAPITAL] |= before in (_LOWER, _DIGIT)
                capitals += 1
            letters, spaceless = letters + 1, spaceless + (kind == _SPACELESS)
            letter, last_mark = int(lower[np.uint64(character)]), _OTHER
            word, ending = (word * 1_000_003 + letter) & 0xFFFF_FFFF, ending << 8 | letter & 255
            ending &= 0xFFFF
        elif kind == _DIGIT:
            row[NUMBER], last_mark = 1, _OTHER
        elif _PERIOD <= kind <= _COLON and character < 0x3000:
            # Only at a piece's end is it punctuation. An ellipsis ends no sentence.
            last_mark = _EXCLAMATION if kind == before == _PERIOD else kind
        elif kind == _DASH:
            last_mark = kind
        elif kind != _OTHER:
            row[PERIODS + kind - _PERIOD] += 1
        before = kind
    if last_mark != _OTHER and (last_mark != _PERIOD or letters > 1):
        row[PERIODS + last_mark - _PERIOD] += 1
    row[WORDS] = max(spaceless // 2, int(letters + row[NUMBER] > 0))
    row[LONG] = (letters >= _LONG) & (spaceless == 0)
    row[SHORT] = (letters > 0) & (letters <= _SHORT)
    row[SHOUTED] = (capitals == letters) & (letters > 1)
    row[LETTERS] = 5 * row[WORDS] if spaceless else min(letters, 20)
    return 1 if row[NUMBER] else word, ending
