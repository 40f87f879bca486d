"""The words of many pieces. Most are one plain word in punctuation, and Python reads the others."""

from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Ints, kernel
from ..songs import offsets
from ..utf8 import bytes_of, decode, to_strings
from .context import PUNCTUATION
from .words import words_of

_TWO_BYTES = 0x800  # the characters below it, among them the Latin, Cyrillic and Arabic letters
_APOSTROPHE = ord("'")
_AROUND = sum(1 << byte for byte in PUNCTUATION.encode())


def words_of_pieces(pieces: pa.StringArray) -> tuple[pa.DictionaryArray, Ints, Ints]:
    """The words of some distinct pieces; and per piece, which is its first and how many it has."""
    text, bounds = bytes_of(pieces)
    plain, plain_start = np.empty(bounds[-1], np.uint8), np.zeros_like(bounds)
    first = np.empty(len(pieces), np.int32)
    count = _find_plain(text, bounds, _small_letters(), plain, plain_start, first)
    words, counts = to_strings(plain, plain_start[: count + 1]), np.ones(len(pieces), np.int32)
    if count < len(pieces):
        odd = (first < 0).nonzero()[0]
        others = list(map(words_of, pieces.take(odd).to_pylist()))
        counts[odd] = list(map(len, others))
        first[odd] = count + offsets(counts[odd])[:-1]
        words = pa.concat_arrays([words, pa.array([*chain.from_iterable(others)], pa.string())])
    return words.dictionary_encode(), first, counts


@cache
def _small_letters() -> Ints:
    """Per character, its small form if it is a letter that has just one, and else 0."""
    pairs = [(one, one.lower()) for one in map(chr, range(_TWO_BYTES))]
    return np.array(
        [
            ord(small) if one.isalpha() and one not in "İΣ" and small < chr(_TWO_BYTES) else 0
            for one, small in pairs
        ],
        np.uint16,
    )


@kernel
def _find_plain(
    text: Ints, bounds: Ints, small: Ints, out: Ints, out_start: Ints, numbers: Ints
) -> int:
    """Write the plain words in lower case, and give each piece its word's number or else -1.

    A plain word has only letters, and single apostrophes between them.
    """
    count = 0
    for piece in range(len(numbers)):
        at, end, size = int(bounds[piece]), int(bounds[piece + 1]), int(out_start[count])
        while at < end and text[at] < 64 and _AROUND >> text[at] & 1:
            at += 1
        while at < end and text[end - 1] < 64 and _AROUND >> text[end - 1] & 1:
            end -= 1
        letter = 0
        while at < end:
            code, length = decode(text, at)
            is_inside = code == _APOSTROPHE and letter != _APOSTROPHE
            letter = code if is_inside else int(small[code]) if code < _TWO_BYTES else 0
            if not letter:
                break
            if letter >= 0x80:
                out[size], size = 0xC0 | letter >> 6, size + 1
            out[size] = letter if letter < 0x80 else 0x80 | letter & 63
            at, size = at + length, size + 1
        numbers[piece] = count if letter else -1
        if letter:
            count += 1
            out_start[count] = size
    return count
