"""Chooses each stanza's reading: the metre that fits it best as a whole, or else none."""

import numpy as np

from ...runtime.kernel import Floats, Ints, kernel, signed, step, unsigned
from ...runtime.lanes import LANES, aligned
from ..languages import syllables as sy
from ..languages.lexicon.lexicon import Trait
from ..languages.running_syllables import Verse
from . import beats
from .blocks import Block, Lines, fill_block, in_order
from .costs import CHANGE_OF_METRE, DUPLE, FREE, STRAY_LINE, TRIPLE

FREELY = 2 * FREE  # The metrical readings come before this one.
_UNSURE = int(Trait.VOCABLE | Trait.FOREIGN)  # Their stress may fall anywhere.
_UNCOUNTED = (1 << 31) - 1
_BITS = 21  # of each of the three counts that weigh a line


def choose_readings(verse: Verse, lines: Lines, block: Block, bars: Floats) -> tuple[Ints, Floats]:
    """Each line's reading, and its weight in its song."""
    count, traits = len(lines.size), verse.words[:, sy.TRAITS]
    readings, weights = np.zeros(count, np.uint8), np.zeros(count)
    gains, costs = (
        np.zeros((count, FREELY), np.int32),
        aligned(beats.ROWS + 1, LANES).view(np.int32),
    )
    _compare_readings(lines, in_order(lines, readings), readings, block, costs, gains)
    # A word without content has its last use after every place, so it is never new.
    unused = np.where(
        traits & _UNSURE, _UNCOUNTED - 1, np.where(traits & Trait.FUNCTION, _UNCOUNTED, -1)
    )
    bounds = verse.line_start[verse.song_start]
    sums = np.zeros((bounds[1:] - bounds[:-1]).max(initial=0) + 1, np.uint64)
    in_stanza = np.empty((verse.song_start[1:] - verse.song_start[:-1]).max(initial=0))
    _choose(
        verse, lines.size, gains, bars, unused.astype(np.int32), sums, in_stanza, readings, weights
    )
    return readings, weights


@kernel
def _compare_readings(
    lines: Lines, order: Ints, readings: Ints, room: Block, costs: Ints, gains: Ints
) -> None:
    """Find how much better each metrical reading fits each line than it would fit prose."""
    assert gains.shape[1] == FREELY
    done, free = 0, costs[beats.ROWS]
    while done < len(order):
        block = Block(room.codes, room.roles, lines.size[order[done]] + 0)
        count = fill_block(lines, order[done:], readings, block)
        for reading in range(FREELY if block.size else -1, -1, -1):
            if reading == FREELY or reading % 2:
                beats.fill_costs(block, reading // 2, costs)
            beats.open_lines(block, reading, costs)
            for lane in range(count):
                if reading == FREELY:
                    free[lane] = costs[beats.COST, lane]
                else:
                    gain = max(free[lane] - costs[beats.COST, lane], -STRAY_LINE)
                    gains[unsigned(order[unsigned(done + lane)]), reading] = gain
        done += count


@kernel
def _choose(
    verse: Verse, sizes: Ints, gains: Ints, bars: Floats, last_use: Ints, sums: Ints,
    in_stanza: Floats, readings: Ints, weights: Floats,
) -> None:  # fmt: skip
    """Each stanza takes the song's main metre, unless another fits it clearly better."""
    for song in range(len(verse.song_start) - 1):
        first, end = verse.song_start[song] + 0, verse.song_start[song + 1] + 0
        in_song, stanzas = weights[first:end], verse.starts_stanza[first:end]
        _weigh_lines(verse, first, end, last_use, sums, in_song, in_stanza)
        usual, start = _best_reading(in_song, gains[first:], sizes[first:], bars, -1), 0
        for stop in range(1, end - first + 1):
            if stop == end - first or stanzas[stop]:
                at = first + start
                own = _best_reading(in_stanza[start:stop], gains[at:], sizes[at:], bars, usual)
                for line in range(at, first + stop):
                    readings[unsigned(line)] = own
                start = stop


@step
def _weigh_lines(
    verse: Verse, first: int, end: int, last_use: Ints, sums: Ints,
    in_song: Floats, in_stanza: Floats,
) -> None:  # fmt: skip
    """A line weighs the share of its content words that are new to its song, and to its stanza.

    So a refrain counts once, and a chant not at all. `sums` gets the counts up to each token.
    """
    starts, total, line = verse.line_start[first : end + 1], np.uint64(0), 0
    song = starts[0]
    while line < end - first:
        stanza, line = starts[line], line + 1
        while line < end - first and not verse.starts_stanza[unsigned(first + line)]:
            line += 1
        words, own = verse.word[stanza : starts[line]], sums[stanza - song + 1 :]
        for at in range(len(words)):
            used = last_use[unsigned(words[at])]
            last_use[unsigned(words[at])] = max(used, stanza)
            total += np.uint64(
                (used < song) << 2 * _BITS | (used < stanza) << _BITS | (used < _UNCOUNTED)
            )
            own[at] = total
    for line in range(end - first):
        counts = signed(
            sums[unsigned(starts[line + 1] - song)] - sums[unsigned(starts[line] - song)]
        )
        count = max(counts & (1 << _BITS) - 1, 1)
        in_song[line], in_stanza[line] = (
            (counts >> 2 * _BITS) / count,
            (counts >> _BITS & (1 << _BITS) - 1) / count,
        )


@step
def _best_reading(weights: Floats, gains: Ints, sizes: Ints, bars: Floats, usual: int) -> int:
    assert gains.shape[1] == FREELY
    a, b = CHANGE_OF_METRE * (usual == 0) - bars[-1], CHANGE_OF_METRE * (usual == 1) - bars[-1]
    c, d = CHANGE_OF_METRE * (usual == 2) - bars[-1], CHANGE_OF_METRE * (usual == 3) - bars[-1]
    for line in range(len(weights)):
        weight, own = weights[line], gains[line]
        duple, triple = bars[DUPLE] * sizes[line], bars[TRIPLE] * sizes[line]
        a, b = a + weight * (own[0] - duple), b + weight * (own[1] - duple)
        c, d = c + weight * (own[2] - triple), d + weight * (own[3] - triple)
    best, most = FREELY, 1.0 * CHANGE_OF_METRE * (usual == FREELY)
    for reading, total in enumerate((a, b, c, d)):
        if total > most:
            best, most = reading, total
    return best
