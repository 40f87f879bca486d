"""A lexicon as it ships, packed by `tools/build_lexicons.py`, and as the cache holds it."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....runtime.arrays import Array
from ..phonology.phonemes import BETWEEN_VARIANTS
from . import word_table
from .packed_arrays import Arrays, mapped, read_arrays

NAME = "lexicon.npz.xz"
GUESSES = "guesses.npz.xz"  # may stand beside it, with guesses made beforehand at other words
# After a word's pronunciations come its slips: the dictionary's entries that we do not trust.
_ENTRY = np.dtype(
    [(name, "i4") for name in ("start", "end", "slips_end", "traits")]
    + [("zipf", "f4"), ("valence", "f4"), ("row", "i4")]
)
_ARRAYS = (
    *word_table.WordArrays._fields,
    "entries",
    "sounds",
    "sound_counts",  # of each phoneme's code, in a sample of the listed words
    "commonest",  # the rows of the listed words, by falling frequency
    "digest",  # of all the words
)
_NEXT_WORD, _SLIPS = b"\0", b"\xff"  # No phoneme has these codes.


class Word(NamedTuple):
    variants: list[bytes]  # its pronunciations, the usual one first
    traits: int = 0
    zipf: float = 0
    valence: float = 0  # from -1 to 1
    slips: Sequence[bytes] = ()


def pack(words: Mapping[str, Word]) -> list[Array]:
    """The arrays of a `Lexicon`."""
    return list(_expanded(columns_of(words)).values())


def columns_of(words: Mapping[str, Word]) -> dict[str, Array]:
    """What the file holds. Sorted words, and their sounds, compress well."""
    spellings = sorted(map(str.encode, words))
    variants, traits, zipf, valence, slips = zip(
        *(words[spelling.decode()] for spelling in spellings), strict=True
    )
    usual, others = (map(BETWEEN_VARIANTS.join, some) for some in (variants, slips))
    sounds = b"".join(a + _SLIPS + b + _NEXT_WORD for a, b in zip(usual, others, strict=True))
    return {
        "words": np.frombuffer(_NEXT_WORD.join(spellings), np.uint8),
        "sounds": np.frombuffer(sounds, np.uint8),
        "traits": np.array(traits, np.int32),
        "zipf": np.array(zipf, np.float32),
        "valence": np.array(valence, np.float32),
    }


def cached_arrays(file: Path) -> list[Array]:
    """The arrays of a `Lexicon`."""
    others = list(filter(Path.exists, [file.with_name(GUESSES)]))
    sources = [__file__, word_table.__file__, *map(str, others)]
    return mapped(file, _ARRAYS, lambda own: _expanded(own, *map(read_arrays, others)), sources)


def _expanded(listed: Arrays, *guessed: Arrays) -> Arrays:
    """One table has all the words, the listed ones first. A last entry is for any other word."""
    sounds, traits, zipf, valence = (
        np.concatenate([columns[name] for columns in (listed, *guessed)])
        for name in ("sounds", "traits", "zipf", "valence")
    )
    entries = np.zeros(len(traits) + 1, _ENTRY)
    own, is_mark = entries[:-1], (sounds == _SLIPS[0]) | (sounds == _NEXT_WORD[0])
    own["traits"], own["zipf"], own["valence"] = traits, zipf, valence
    ends = np.flatnonzero(is_mark) - np.arange(2 * len(own))
    own["end"], own["slips_end"], own["start"][1:] = ends[::2], ends[1::2], ends[1:-1:2]
    entries["row"] = np.append(np.arange(len(own)), -1)
    text = _NEXT_WORD.join(columns["words"].tobytes() for columns in (listed, *guessed))
    words, count = word_table.word_arrays(text.split(_NEXT_WORD)), len(listed["traits"])
    sounds, digest = sounds[~is_mark], np.frombuffer(hashlib.sha256(text).digest()[:8], np.uint8)
    counts = np.bincount(sounds[: ends[2 * count - 1] : 7], minlength=256)
    commonest = np.argsort(-zipf[:count], kind="stable").astype(np.int32)
    arrays = *words, entries, sounds, counts, commonest, digest
    return dict(zip(_ARRAYS, arrays, strict=True))
