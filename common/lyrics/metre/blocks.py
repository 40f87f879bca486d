"""Lays lines of equal length side by side, so that each vector instruction scans many of them.

A line has a slot for each syllable, and for each that a metre may add. The loops over a block's
lanes cut their values to 32 bits, as an instruction then takes more of them.
"""

from typing import Any, NamedTuple

import numpy as np

from ...runtime.kernel import Flags, Ints, inlined, kernel, step, unsigned
from ...runtime.lanes import LANES, aligned
from ..languages.phonology.elision import ADDS_ONE
from ..languages.running_syllables import Verse
from .costs import BEAT, READINGS
from .prominence import WEAK

# A slot's code has its prominence, then its change, and in a block the cost of a beat on it.
_CHANGE_SHIFT, BEAT_SHIFT = 4, 6
_ADDED = ADDS_ONE << _CHANGE_SHIFT
_WITH_COSTS = np.arange(1 << BEAT_SHIFT, dtype=np.int32)
_WITH_COSTS |= BEAT.take(_WITH_COSTS % (1 << _CHANGE_SHIFT), mode="clip") << BEAT_SHIFT
_LONGEST_SORTED = 50  # slots. A key of one byte sorts quickest, and longer lines are few.
narrow: Any = np.int32


class Lines(NamedTuple):
    slots: Ints  # their codes, through all songs
    start: Ints  # per line, its first slot; then the total
    size: Ints  # per line; 0 in a song that is not scanned
    song: Ints  # per line
    added: Ints  # the running syllables after which a slot is added


class Block(NamedTuple):
    """A row for each slot, with a lane for each line."""

    codes: Ints
    roles: Ints  # Before the beats are placed, it has the best ways on from each slot.
    size: int  # the rows in use


def lay_out(verse: Verse, songs: Flags, classes: Ints, changes: Ints) -> Lines:
    """The last two have a value per row of the syllables."""
    count, syllables = len(verse.line_start), len(verse.running)
    start, size, song = np.empty((3, count), np.int32)
    slots, added = np.empty(2 * syllables, np.int8), np.empty(syllables + 1, np.int32)
    lines = Lines(slots, start, size[:-1], song[:-1], added)
    more = _lay_out(verse, songs, classes | changes << _CHANGE_SHIFT, lines)
    return lines._replace(slots=slots[: syllables + more], added=added[:more])


@kernel
def _lay_out(verse: Verse, songs: Flags, codes: Ints, lines: Lines) -> int:
    more = 0
    for place in range(len(verse.running)):
        code = lines.slots[np.uint64(place + more)] = codes[unsigned(verse.running[place])]
        if code >= _ADDED:
            lines.slots[place + more], lines.slots[place + more + 1] = code - _ADDED, WEAK + _ADDED
            lines.added[more], more = place, more + 1
    lines.added[more], more = len(verse.running), 0
    for line in range(len(lines.start)):
        place = verse.position[unsigned(verse.line_start[line])]
        while lines.added[unsigned(more)] < place:
            more += 1
        lines.start[line] = place + more
    for song in range(len(songs)):
        for line in range(unsigned(verse.song_start[song]), unsigned(verse.song_start[song + 1])):
            lines.size[line] = (lines.start[unsigned(line + 1)] - lines.start[line]) * songs[song]
            lines.song[line] = song
    return more


def in_order(lines: Lines, readings: Ints) -> Ints:
    """The lines, with those that can share a block next to each other."""
    keys = np.minimum(lines.size, _LONGEST_SORTED).astype(np.uint8) * READINGS + readings
    return keys.argsort(kind="stable")


def new_block(lines: Lines) -> Block:
    room = aligned(2, lines.size.max(initial=0), LANES).view(np.int32)
    room.fill(0)
    return Block(room[0], room[1], 0)


@inlined
def has_lanes(block: Block) -> bool:
    """To assert this makes the rows' width a constant for the compiler."""
    return bool((block.codes.shape[1] == LANES) & (block.roles.shape[1] == LANES))


@step
def fill_block(lines: Lines, order: Ints, readings: Ints, block: Block) -> int:
    """Take lines from the start of `order` while they have its size and one reading. Count them."""
    assert has_lanes(block)
    size, reading = block.size, readings[order[0]]
    for lane in range(min(len(order), LANES)):
        line = unsigned(order[lane])
        if lines.size[line] != size or readings[line] != reading:
            return lane
        slots = lines.slots[unsigned(lines.start[line]) :]
        for at in range(size):
            block.codes[at, lane] = _WITH_COSTS[unsigned(slots[at])]
    return min(len(order), LANES)


@inlined
def prominence_of(code: int) -> Any:
    return narrow(code & (1 << _CHANGE_SHIFT) - 1)


@inlined
def change_of(code: int) -> Any:
    return narrow(code >> _CHANGE_SHIFT & 3)
