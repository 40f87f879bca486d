"""A network's layer whose inputs are rectified, so that only those above 0 need be weighed."""

import numpy as np

from ....runtime.kernel import Floats, Ints, inlined
from ....runtime.lanes import LANES, Lanes, load, spread


@inlined
def list_active(units: Floats, active: Ints) -> None:
    """Write how many units are above 0, and then which."""
    count = 0
    for unit in range(len(units)):
        active[np.uint64(count + 1)] = unit
        count += units[unit] > 0
    active[0] = count


@inlined
def weighed(x: Floats, active: Ints, block: Floats) -> Lanes:
    """The block has a row per input, and then the bias. The sums are alike on every processor."""
    assert block.shape[1] == LANES
    sums, count = load(block[-1]), int(active[0])
    for at in range(1, count - 2, 4):
        low = _times(x, block, active, at) + _times(x, block, active, at + 1)
        high = _times(x, block, active, at + 2) + _times(x, block, active, at + 3)
        sums = sums + (low + high)
    for at in range(count & ~3, count):
        sums = sums + _times(x, block, active, at + 1)
    return sums


@inlined
def _times(x: Floats, block: Floats, active: Ints, at: int) -> Lanes:
    unit = active[np.uint64(at)]
    return spread(x[unit]) * load(block[unit])
