"""Tells where each of a song's keys or phrases first stood, all of them in one call.

That is several times as quick as asking a set of `hash_tables` about one key after another: keys
are made by vector instructions, and the table is never cleared, so it can be large and sparse.
"""

from typing import Any, NamedTuple

import numpy as np

from .kernel import Ints, inlined, step

_MIXER = np.uint64(0x2545_F491_4F6C_DD1D)
_SLOTS_PER_KEY = 12  # at least
_MOST_PLACES = (1 << 32) - 1


class Finder(NamedTuple):
    keys: Ints  # hashes, whose upper halves choose their slots
    slots: Ints  # places, numbered on through all calls; and last, how many there have been


def finder_for(keys: int) -> Finder:
    """For up to so many keys at a time."""
    slots = 2 * _SLOTS_PER_KEY * int(keys) + 17
    return Finder(np.empty(keys, np.int64), np.zeros(slots, np.uint32))


@inlined
def extended(key: int, value: int) -> Any:
    """A hash of both. It is unsigned on the way, as signed numbers are taken not to overflow."""
    return np.int64((np.uint64(key) + np.uint64(value)) * _MIXER)


@step
def find_firsts(finder: Finder, count: int, firsts: Ints) -> None:
    """For each of the finder's first so many keys, the first place that has the same key."""
    keys, slots, size = finder.keys, finder.slots, 16
    while size < _SLOTS_PER_KEY * count:
        size *= 2
    if int(slots[-1]) + count >= _MOST_PLACES:
        for index in range(len(slots)):
            slots[index] = 0
    start, mask = np.uint64(slots[-1]) + np.uint64(1), np.uint64(size - 1)
    for at in range(count):
        key, own = keys[at], np.uint64(at)
        slot = np.uint64(key >> 32) & mask
        # A place from an earlier call wraps round to a great number, and so gives way to this one.
        first = min(slots[slot] - start, own)
        while keys[first] != key:
            slot = slot + np.uint64(1) & mask
            first = min(slots[slot] - start, own)
        slots[slot], firsts[at] = start + first, first
    slots[-1] += count


@step
def find_phrases(finder: Finder, words: Ints, offsets: tuple[int, ...], firsts: Ints) -> int:
    """A place's phrase is the words at these rising offsets from it. Returns how many have one.

    The compiler knows a tuple's length, and so can vectorise the loop around it.
    """
    count = max(len(words) - offsets[-1], 0)
    for at in range(count):
        key = 0
        for offset in offsets:
            key = extended(key, words[np.uint64(at + offset)])
        finder.keys[at] = key
    find_firsts(finder, count, firsts)
    return count
