"""Cuts each line of a block into feet, one to each beat."""

from ...runtime.kernel import Ints, step
from ...runtime.lanes import LANES
from .beats import ENDS_FOOT
from .blocks import Block, has_lanes, narrow
from .costs import FREE, TRIPLE
from .stress import IS_READ, IS_STRESSED

METRES = ("iambic", "trochaic", "anapestic", "dactylic")
FEET = (*METRES, "spondaic", "pyrrhic", "amphibrachic")
_IAMB, _TROCHEE, _ANAPEST, _DACTYL, _SPONDEE, _PYRRHIC, _AMPHIBRACH = range(_NONE := len(FEET))
# Rows of `counts`, after one for each foot. The last three follow the syllables as they pass.
SYLLABLES, _FALLS, _SIZE, _WAS_STRESSED, _LAST_FOOT, ROWS = range(len(FEET), len(FEET) + 6)
_NO_BEAT_YET = _NONE + 1


@step
def count_feet(block: Block, reading: int, counts: Ints) -> None:
    """A beat takes the offbeats before it, or if the reading falls, after it."""
    assert has_lanes(block) and counts.shape[1] == LANES
    is_free, falls = reading // 2 == FREE, reading % 2 == 1
    for row in range(_SIZE):
        for lane in range(LANES):
            counts[row, lane] = 0
    for passed in range(block.size):
        at = block.size - 1 - passed
        for lane in range(LANES):
            role, own = block.roles[at, lane], counts[_FALLS, lane]
            counts[SYLLABLES, lane] += role & IS_READ != 0
            opens = role & ENDS_FOOT != 0 if is_free else falls
            counts[_FALLS, lane] = opens if role & IS_READ else own != 0
    for way in range(2):
        if is_free or falls == way:
            _count_one_way(block, way == 1, reading // 2 == TRIPLE, counts)


@step
def _count_one_way(block: Block, falls: bool, is_triple: bool, counts: Ints) -> None:
    """Falling lines are read from their ends. The lines that go the other way get no feet."""
    assert has_lanes(block) and counts.shape[1] == LANES
    of_three = narrow(_DACTYL if falls else _ANAPEST)
    for lane in range(LANES):
        counts[_SIZE, lane], counts[_LAST_FOOT, lane] = 0, _NO_BEAT_YET
    for passed in range(block.size):
        roles = block.roles[block.size - 1 - passed if falls else passed]
        for lane in range(LANES):
            role, last = roles[lane], counts[_LAST_FOOT, lane]
            own, other = role & IS_STRESSED != 0, counts[_WAS_STRESSED, lane] != 0
            size = narrow(counts[_SIZE, lane] + (role & IS_READ != 0))
            is_beat = (role & ENDS_FOOT != 0) & (counts[_FALLS, lane] == falls)
            is_outer, is_of_three = last == _NO_BEAT_YET, (size == 3) & own
            is_feminine = falls & is_outer & (size == 2)
            first, second = (own & falls) | (other > falls), (other & falls) | (own > falls)
            rising = _AMPHIBRACH if is_feminine else _IAMB
            foot = (_SPONDEE if second else _TROCHEE) if first else rising if second else _PYRRHIC
            # A short foot at the line's edge, as at the start of a limerick, is a partial one.
            is_whole = is_beat & (is_of_three | (size > 1) & (not (is_outer & is_triple)))
            foot = narrow((of_three if is_of_three else foot) if is_whole else _NONE)
            for kind in range(_NONE):
                counts[kind, lane] += foot == kind
            counts[_PYRRHIC, lane] += (size - 2 >> 1) * is_whole
            counts[_SIZE, lane], counts[_LAST_FOOT, lane] = (
                (0, foot) if is_beat else (size + 0, last)
            )
            counts[_WAS_STRESSED, lane] = own if role & IS_READ else other
    for lane in range(0 if falls or is_triple else LANES):
        is_feminine = (counts[_LAST_FOOT, lane] == _IAMB) & (counts[_SIZE, lane] == 1)
        counts[_IAMB, lane] -= is_feminine
        counts[_AMPHIBRACH, lane] += is_feminine
