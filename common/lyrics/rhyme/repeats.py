"""Finds the lines and phrases that a song has had before."""

import numpy as np

from ...runtime.kernel import Flags, Ints, inlined, kernel, step
from ..languages.verse import Verse

_REPEATED_WORDS = 4  # in a row, for a phrase to count as sung before
_MIXER = np.uint64(0x2545_F491_4F6C_DD1D)


@kernel
def new_words(verse: Verse, song: int) -> Flags:
    """Whether each of a song's tokens is in no such line or phrase."""
    lines = verse.song_start[song], verse.song_start[song + 1]
    is_new, slots = np.ones(verse.line_start[lines[1]] - verse.line_start[lines[0]], np.bool_), 8
    while slots < 2 * len(is_new):
        slots *= 2
    _drop_repeats(verse, lines, is_new, np.zeros(slots, np.int64))
    return is_new


@kernel
def line_keys(verse: Verse) -> Ints:
    """A hash of each line's words."""
    keys = np.empty(len(verse.starts_stanza), np.int64)
    for line in range(len(keys)):
        keys[line] = _hash(verse.word, verse.line_start[line], verse.line_start[line + 1])
    return keys


@inlined
def _hash(word: Ints, start: int, end: int) -> int:
    """Never 0. It is unsigned on the way, as the compiler takes signed numbers not to overflow."""
    key = _MIXER
    for token in range(start, end):
        key = (key ^ key >> np.uint64(29) ^ np.uint64(word[token])) * _MIXER
    return int(np.int64(key >> np.uint64(1))) | 1


@step
def _drop_repeats(verse: Verse, lines: tuple[int, int], is_new: Flags, seen: Ints) -> None:
    """Clear the words of lines and phrases that the song has had before."""
    first = verse.line_start[lines[0]]
    for line in range(*lines):
        start, end = verse.line_start[line], verse.line_start[line + 1]
        if 0 < end - start < _REPEATED_WORDS and _was_seen(verse.word, start, end, seen):
            is_new[start - first : end - first] = False
        for token in range(start, end - _REPEATED_WORDS + 1):
            if _was_seen(verse.word, token, token + _REPEATED_WORDS, seen):
                is_new[token - first : token - first + _REPEATED_WORDS] = False


@inlined
def _was_seen(word: Ints, start: int, end: int, seen: Ints) -> bool:
    """Look some words up in a hash table whose size is a power of two, and add them."""
    key = _hash(word, start, end)
    slot = key >> 20 & len(seen) - 1
    while seen[slot] != 0 and seen[slot] != key:
        slot = slot + 1 & len(seen) - 1
    found, seen[slot] = seen[slot] == key, key
    return bool(found)
