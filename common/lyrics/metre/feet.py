"""Cuts a line into feet, one to each beat."""

from ...runtime.kernel import Flags, Ints, inlined, step
from .costs import FREE, TRIPLE
from .stress import STRESSED

METRES = ("iambic", "trochaic", "anapestic", "dactylic")
FEET = (*METRES, "spondaic", "pyrrhic", "amphibrachic")
_IAMB, _TROCHEE, _ANAPEST, _DACTYL, _SPONDEE, _PYRRHIC, _AMPHIBRACH = range(len(FEET))


@step
def count_feet(marks: Ints, beats: Flags, count: int, reading: int, feet: Ints) -> None:
    """Add a line's feet. A beat takes the offbeats before it, or if the reading falls, after it."""
    rhythm = reading // 2
    falls = count > 0 and beats[0] if rhythm == FREE else reading % 2 == 1
    size, is_outer = 0, True
    for passed in range(count):
        at, size = count - 1 - passed if falls else passed, size + 1
        if not beats[at]:
            continue
        if size == 3 and marks[at] == STRESSED:
            feet[_DACTYL if falls else _ANAPEST] += 1
        # A short foot at the line's edge, as at the start of a limerick, is a partial one.
        elif size > 1 and not (is_outer and rhythm == TRIPLE):
            foot = _of_two(marks, at if falls else at - 1)
            is_feminine = at == count - 2 and not beats[at + 1] and rhythm != TRIPLE
            feet[_AMPHIBRACH if foot == _IAMB and is_feminine else foot] += 1
            feet[_PYRRHIC] += (size - 2) // 2
        size, is_outer = 0, False


@inlined
def _of_two(marks: Ints, at: int) -> int:
    if marks[at] == STRESSED:
        return _SPONDEE if marks[at + 1] == STRESSED else _TROCHEE
    return _IAMB if marks[at + 1] == STRESSED else _PYRRHIC
