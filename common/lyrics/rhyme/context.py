"""The second look at a pair: a rhyme is likelier in a chain, and less so beside a better one."""

import numpy as np

from ...machine.kernel import Floats, Ints, inlined, kernel, step
from ..languages.weights import Detector
from .network import BLOCK, judge, new_evidence

WORTH_A_SECOND_LOOK = 0.07
CONTEXT_FEATURES = 16
_LANES, _BYTE = 64, np.float32(1 / 255)


@kernel
def detect(detector: Detector, evidence: Floats, a: Ints, b: Ints) -> tuple[Ints, Floats]:
    """Return the likely pairs' indices and chances. Pair i joins the places a[i] < b[i]."""
    likely, fuller = add_context(evidence, judge(detector.first, evidence, len(a)), a, b)
    return likely, judge(detector.second, fuller, len(likely))


@kernel
def add_context(evidence: Floats, chances: Floats, a: Ints, b: Ints) -> tuple[Ints, Floats]:
    likely, count = np.empty(len(a), np.int32), 0
    low, high, reach = 1 << 40, 0, 1
    for pair in range(len(a)):
        if chances[pair] >= WORTH_A_SECOND_LOOK:
            likely[count] = pair
            count += 1
            low, high, reach = min(low, a[pair]), max(high, b[pair]), max(reach, b[pair] - a[pair])
    likely, fuller = likely[:count], new_evidence(count, evidence.shape[1] + CONTEXT_FEATURES)
    # Row r holds the chances of place r with those around it, as bytes. There is room at each side.
    places, centre = max(high - low, 0) + 3, reach + 1
    band = np.zeros((places, 2 * centre + 1 + _LANES), np.uint8)
    totals = np.zeros((places, 4), np.float32)
    _look_around(chances, likely, a, b, low - 1, band, totals, fuller)
    _carry_over(evidence, likely, fuller)
    return likely, fuller


@step
def _look_around(
    chances: Floats,
    likely: Ints,
    a: Ints,
    b: Ints,
    first: int,
    band: Ints,
    totals: Floats,
    fuller: Floats,
) -> None:
    for pair in likely:
        _note(band, totals, a[pair] - first, b[pair] - first, chances[pair])
    for index in range(len(likely)):
        pair = likely[index]
        _context(fuller, index, band, totals, a[pair] - first, b[pair] - first, chances[pair])


@step
def _carry_over(evidence: Floats, likely: Ints, fuller: Floats) -> None:
    for index in range(len(likely)):
        block, lane = divmod(np.uint64(likely[index]), np.uint64(BLOCK))
        own_block, own_lane = divmod(np.uint64(index), np.uint64(BLOCK))
        for feature in range(evidence.shape[1]):
            fuller[own_block, feature, own_lane] = evidence[block, feature, lane]


@inlined
def _note(band: Ints, totals: Floats, i: int, j: int, chance: float) -> None:
    """Keep each place's best and second-best chance, and its sums looking back and ahead."""
    centre = (band.shape[1] - _LANES) // 2
    band[i, centre + j - i] = band[j, centre + i - j] = np.uint8(chance * 255)
    for place in (i, j):
        totals[place, 1] = max(totals[place, 1], min(totals[place, 0], chance))
        totals[place, 0] = max(totals[place, 0], chance)
    totals[j, 2] += chance
    totals[i, 3] += chance


@inlined
def _context(
    fuller: Floats, index: int, band: Ints, totals: Floats, i: int, j: int, chance: float
) -> None:
    x = fuller[index // BLOCK, -CONTEXT_FEATURES:, index % BLOCK]
    centre, apart = (band.shape[1] - _LANES) // 2, j - i
    x[0] = np.log(chance / (1.0001 - chance))
    x[1] = totals[i, 1] if totals[i, 0] == chance else totals[i, 0]
    x[2] = totals[j, 1] if totals[j, 0] == chance else totals[j, 0]
    x[3] = min(totals[i, 2], 3)
    x[4] = min(totals[i, 3] - chance, 3)
    x[5] = min(totals[j, 2] - chance, 3)
    x[6] = min(totals[j, 3], 3)
    x[7] = band[i - 1, centre + apart] * _BYTE
    x[8] = band[i + 1, centre + apart] * _BYTE
    x[9] = max(band[i, centre + apart + 1], band[j, centre - apart + 1]) * _BYTE
    x[10] = max(band[i, centre + apart - 1], band[j, centre - apart - 1]) * _BYTE
    x[11] = min(totals[i + 1, 0], totals[j + 1, 0])
    x[12] = min(totals[i - 1, 0], totals[j - 1, 0])
    # Third places that rhyme with both: those between the two, and all.
    between = best = np.uint8(0)
    total, byte = np.uint16(0), np.uint8
    for start in range(0, 2 * centre + 1 - apart, _LANES):
        low, high = np.int16(centre - apart - start), np.int16(centre - start)
        for lane in range(_LANES):
            shared = min(band[i, np.uint64(start + lane + apart)], band[j, np.uint64(start + lane)])
            best, total = max(best, shared), np.uint16(total + shared)
            between = max(
                between, shared if (low < np.int16(lane)) & (np.int16(lane) < high) else byte(0)
            )
    x[13], x[14], x[15] = between * _BYTE, best * _BYTE, min(total * _BYTE, np.float32(3))
