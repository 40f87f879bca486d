"""Scans songs: reads each stanza in the metre that fits it best, and counts the feet."""

from typing import NamedTuple

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel, step, unsigned
from ...runtime.lanes import LANES, aligned
from ..languages.language import Prosody
from ..languages.running_syllables import Verse
from ..text.songs import offsets
from . import beats, feet, stress
from .blocks import Block, Lines, fill_block, in_order, lay_out, new_block
from .costs import BARS, FEWEST_LINES, READINGS, TRIPLE
from .feet import FEET, METRES
from .prepositions import with_stress_moved
from .prominence import CLITIC, WEAK_APART, prominences
from .settled_stresses import with_stresses_settled
from .stanza_metre import FREELY, choose_readings

_NAMES = (*METRES, "free", None)  # by reading
_NOT_SCANNED, _FEET = READINGS, len(FEET)


class Scansion(NamedTuple):
    metres: list[str | None]  # per song
    shares: Floats  # a row per song, in the order of `FEET`
    marks: bytes  # `+` or `-` for each syllable as it is read
    mark_start: Ints  # per token, where it starts in `marks`; then the total. Both may be empty.

    def between(self, tokens: Ints) -> list[str]:
        """The marks from each of these tokens to the next."""
        text, starts = self.marks.decode(), self.mark_start[tokens].tolist()
        return list(map(text.__getitem__, map(slice, starts, starts[1:])))


class _Reading(NamedTuple):
    has_feet: bool
    promotion: bool
    # These have a value per line.
    readings: Ints
    weights: Floats
    order: Ints


class _Found(NamedTuple):
    roles: Ints  # per slot; empty if marks are not wanted
    # The rest have a row per song.
    feet: Ints
    votes: Floats  # for each reading, the syllables that are read so, by their lines' weights


def scan(
    verse: Verse, songs: Flags, prosody: Prosody, bars: Floats = BARS,
    settled: Ints | None = None, with_marks: bool = True,
) -> Scansion:  # fmt: skip
    """`settled` lists tokens, each with its stressed syllable, that may not be read otherwise."""
    classes = prominences(verse.words, verse.syllables)
    if not prosody.promotion:  # Such verse often leaves a beat unstressed, on a clitic too.
        classes[classes == CLITIC] = WEAK_APART
    changes = prosody.elisions(verse.words, verse.syllables)
    verse, classes, changes = with_stress_moved(verse, classes, changes)
    if settled is not None:
        verse, classes, changes = with_stresses_settled(verse, classes, changes, settled)
    lines = lay_out(verse, songs, classes, changes)
    block, count = new_block(lines), len(lines.size)
    if prosody.feet:
        readings, weights = choose_readings(verse, lines, block, bars)
    else:
        readings, weights = np.full(count, FREELY, np.uint8), np.zeros(count)
    reading = _Reading(
        prosody.feet, prosody.promotion, readings, weights, in_order(lines, readings)
    )
    found = _Found(
        np.zeros(len(lines.slots) * with_marks, np.int8),
        np.zeros((len(songs), len(FEET)), np.int64), np.zeros((len(songs), READINGS)),
    )  # fmt: skip
    room = aligned(max(beats.ROWS, feet.ROWS), LANES).view(np.int32)
    _read_lines(verse, lines, reading, block, room, found)
    total, votes = found.feet.sum(axis=1), found.votes[:, :FREELY]
    is_scanned = (verse.song_start[1:] - verse.song_start[:-1] > 1) & (total > 0)
    weight = np.bincount(lines.song, weights, len(songs))
    has_metre = (weight >= FEWEST_LINES) & (votes.sum(axis=1) > found.votes[:, FREELY])
    metres = np.where(is_scanned, np.where(has_metre, votes.argmax(axis=1), FREELY), _NOT_SCANNED)
    shares = found.feet / np.where(is_scanned, total, np.nan)[:, None]
    names = [_NAMES[one] for one in metres.tolist()]
    if not with_marks:
        return Scansion(names, shares, b"", np.zeros(0, np.int32))
    is_read, first_slots = (
        found.roles > 0,
        verse.position + lines.added.searchsorted(verse.position),
    )
    is_stressed = found.roles[is_read] & stress.IS_STRESSED
    marks = np.where(is_stressed, np.uint8(stress.STRESSED), np.uint8(stress.UNSTRESSED))
    return Scansion(names, shares, marks.tobytes(), offsets(is_read)[first_slots])


@kernel
def _read_lines(
    verse: Verse, lines: Lines, reading: _Reading, blocks: Block, room: Ints, found: _Found
) -> None:
    done = 0
    while done < len(reading.order):
        order = reading.order[done:]
        block = Block(blocks.codes, blocks.roles, lines.size[order[0]] + 0)
        count = fill_block(lines, order, reading.readings, block)
        own, done = int(np.int64(reading.readings[order[0]])), done + count
        if not block.size:
            continue
        if reading.has_feet:
            beats.fill_costs(block, own // 2, room)
            beats.open_lines(block, own, room)
            beats.place_beats(block, room)
            stress.has_choices(block, room[0])
            for lane in range(count):
                if room[0, lane]:
                    stress.move_stresses(
                        block, lane, verse.position[verse.line_start[order[lane]] :]
                    )
        else:
            block.roles[: block.size] = 0
        stress.mark_stress(block, own // 2 == TRIPLE, reading.promotion)
        feet.count_feet(block, own, room)
        _add_lines(lines, order[:count], reading.weights, own, block, room, found)


@step
def _add_lines(
    lines: Lines,
    order: Ints,
    weights: Floats,
    reading: int,
    block: Block,
    counts: Ints,
    found: _Found,
) -> None:
    assert counts.shape[1] == LANES and found.feet.shape[1] == _FEET
    for lane in range(len(order)):
        line = unsigned(order[lane])
        song = unsigned(lines.song[line])
        for foot in range(_FEET):
            found.feet[song, foot] += counts[foot, lane]
        found.votes[song, reading] += weights[line] * counts[feet.SYLLABLES, lane]
        for at in range(block.size if len(found.roles) else 0):
            found.roles[unsigned(lines.start[line] + at)] = block.roles[at, lane]
