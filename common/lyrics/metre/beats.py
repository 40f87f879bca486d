"""Finds the cheapest way to lay a rhythm on each line of a block, by the Viterbi algorithm."""

from typing import Any

from ...runtime.kernel import Ints, inlined, step
from ...runtime.lanes import LANES
from ..languages.phonology.elision import KEPT
from .blocks import BEAT_SHIFT, Block, change_of, has_lanes, narrow
from .costs import ENDING, GAP, INVERTED, OPENING, SAID, UNSAID

# Bits of a slot's role. The first foot of a rising line ends on its second slot, even if inverted.
ON_BEAT, ENDS_FOOT, SKIPPED = 1, 2, 4
WAITS = 4  # A syllable is a beat, or waits 1, 2, or 3 or more syllables for one.
# Rows of `costs`. The first have, by its wait, the least that a line costs from a slot on.
_AFTER_INVERTED, COST, _OPENING, _WAIT, ROWS = range(WAITS, WAITS + 5)
# Bits of the best ways on from a slot: the wait after a beat on it; whether the longest wait goes
# on; and for each wait, whether the slot is skipped.
_STAYS, _SKIPS = 2, 3
_OPENINGS = 8  # a power of two above the columns of `OPENING`


@inlined
def _least(one: int, other: int) -> Any:
    return min(narrow(one), narrow(other))


@inlined
def _chosen(costs: tuple[int, ...], change: int) -> Any:
    low, high = costs[1] if change & 1 else costs[0], costs[3] if change & 1 else costs[2]
    return narrow(high) if change & 2 else narrow(low)


@step
def fill_costs(block: Block, rhythm: int, costs: Ints) -> None:
    """It works backwards, so that rising and falling readings differ only in their opening."""
    assert has_lanes(block) and costs.shape[1] == LANES
    r, gap = rhythm, (GAP[0, rhythm], GAP[1, rhythm], GAP[2, rhythm], GAP[3, rhythm])
    says, further = (SAID[0, r], SAID[1, r], SAID[2, r], SAID[3, r]), GAP[4, r]
    skips = UNSAID[0, r], UNSAID[1, r], UNSAID[2, r], UNSAID[3, r]
    for wait in range(WAITS):
        for lane in range(LANES):
            costs[wait, lane] = ENDING[wait, r]
    for passed in range(block.size):
        at = block.size - 1 - passed
        for lane in range(LANES):
            now, one, two, more = costs[0, lane], costs[1, lane], costs[2, lane], costs[3, lane]
            near = _least(WAITS * (now + gap[0]), WAITS * (one + gap[1]) + 1)
            far = _least(WAITS * (two + gap[2]) + 2, WAITS * (more + gap[3]) + 3)
            best, longer, code = min(near, far), narrow(more + further), block.codes[at, lane]
            change = _chosen(says, change_of(code)), _chosen(skips, change_of(code))
            costs[0, lane], a = _cheaper((code >> BEAT_SHIFT) + (best >> 2), now, change)
            costs[1, lane], b = _cheaper(now, one, change)
            costs[2, lane], c = _cheaper(one, two, change)
            costs[3, lane], d = _cheaper(min(two, longer), more, change)
            ways = (a + 2 * b + 4 * c + 8 * d) << _SKIPS | (two > longer) << _STAYS | best & 3
            block.roles[at, lane], costs[_AFTER_INVERTED, lane] = ways, two


@inlined
def _cheaper(here: int, after: int, change: tuple[int, int]) -> tuple[Any, bool]:
    """The least cost of a slot that may be said or skipped, and whether it is skipped."""
    said, skipped = narrow(here + change[0]), narrow(after + change[1])
    return min(said, skipped), skipped <= said


@step
def open_lines(block: Block, reading: int, costs: Ints) -> None:
    """After `fill_costs`, find each line's `COST` in a reading, and its column of `OPENING`."""
    assert has_lanes(block) and costs.shape[1] == LANES
    own, second = OPENING[reading], min(1, block.size - 1)
    opening, may_invert = (own[0], own[1], own[2], own[3], own[INVERTED]), block.size > 2
    for lane in range(LANES):
        least = narrow(_OPENINGS * (costs[0, lane] + opening[0]))  # the column in the low bits
        for wait in range(1, WAITS):
            least = _least(least, _OPENINGS * (costs[wait, lane] + opening[wait]) + wait)
        cost = (block.codes[0, lane] >> BEAT_SHIFT) + costs[_AFTER_INVERTED, lane]
        inverted = _least(least, _OPENINGS * (cost + opening[INVERTED]) + INVERTED)
        least = inverted if may_invert & (change_of(block.codes[second, lane]) == KEPT) else least
        costs[COST, lane] = least // _OPENINGS
        costs[_OPENING, lane] = costs[_WAIT, lane] = least % _OPENINGS


@step
def place_beats(block: Block, costs: Ints) -> None:
    """After `open_lines`, give the slots their roles."""
    assert has_lanes(block) and costs.shape[1] == LANES
    for at in range(block.size):
        for lane in range(LANES):
            ways, wait = block.roles[at, lane], costs[_WAIT, lane]
            is_skipped = ways >> _SKIPS + (wait & 7) & 1
            ends_foot = (wait == 0) | (at == 1) & (costs[_OPENING, lane] == INVERTED)
            role = ON_BEAT * ((wait == 0) | (wait == INVERTED)) + ENDS_FOOT * ends_foot
            block.roles[at, lane] = SKIPPED if is_skipped else role
            shorter = wait - 1 + ((wait == 3) & ways >> _STAYS) - (wait == INVERTED)
            costs[_WAIT, lane] = wait if is_skipped else shorter if wait else ways & 3
