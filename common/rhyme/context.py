"""The second look at a pair: a rhyme is likelier in a chain, and less so beside a better one."""

import numpy as np

from ..machine.kernel import Floats, Ints, kernel, step
from .model import Detector
from .network import BLOCK, judge, new_evidence

WORTH_A_SECOND_LOOK = 0.04
CONTEXT_FEATURES = 16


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
    # Row r holds the chances of place r with those around it; a spare row and column at each side.
    places, centre = max(high - low, 0) + 3, reach + 1
    band = np.zeros((places, 2 * centre + 1), np.float32)
    totals = np.zeros((places, 4), np.float32)
    for index in range(count):
        pair = likely[index]
        _note(band, totals, a[pair] - low + 1, b[pair] - low + 1, chances[pair])
    for index in range(count):
        pair = likely[index]
        i, j = a[pair] - low + 1, b[pair] - low + 1
        _carry_over(evidence, pair, fuller, index)
        _context(fuller, index, band, totals, i, j, chances[pair])
    return likely, fuller


@step
def _carry_over(evidence: Floats, pair: int, fuller: Floats, index: int) -> None:
    known, x = evidence[pair // BLOCK, :, pair % BLOCK], fuller[index // BLOCK, :, index % BLOCK]
    for feature in range(len(known)):
        x[feature] = known[feature]


@step
def _note(band: Floats, totals: Floats, i: int, j: int, chance: float) -> None:
    """Keep each place's best and second-best chance, and its sums looking back and ahead."""
    centre = band.shape[1] // 2
    band[i, centre + j - i] = band[j, centre + i - j] = chance
    for place in (i, j):
        totals[place, 1] = max(totals[place, 1], min(totals[place, 0], chance))
        totals[place, 0] = max(totals[place, 0], chance)
    totals[j, 2] += chance
    totals[i, 3] += chance


@step
def _context(
    fuller: Floats, index: int, band: Floats, totals: Floats, i: int, j: int, chance: float
) -> None:
    x = fuller[index // BLOCK, -CONTEXT_FEATURES:, index % BLOCK]
    centre, apart = band.shape[1] // 2, j - i
    x[0] = np.log(chance / (1.0001 - chance))
    x[1] = totals[i, 1] if totals[i, 0] == chance else totals[i, 0]
    x[2] = totals[j, 1] if totals[j, 0] == chance else totals[j, 0]
    x[3] = min(totals[i, 2], 3)
    x[4] = min(totals[i, 3] - chance, 3)
    x[5] = min(totals[j, 2] - chance, 3)
    x[6] = min(totals[j, 3], 3)
    x[7] = band[i - 1, centre + apart]
    x[8] = band[i + 1, centre + apart]
    x[9] = max(band[i, centre + apart + 1], band[j, centre - apart + 1])
    x[10] = max(band[i, centre + apart - 1], band[j, centre - apart - 1])
    x[11] = min(totals[i + 1, 0], totals[j + 1, 0])
    x[12] = min(totals[i - 1, 0], totals[j - 1, 0])
    # Third places that rhyme with both: those between the two, and all.
    between = best = total = np.float32(0)
    for place in range(apart, band.shape[1]):
        shared = min(band[i, place], band[j, place - apart])
        best, total = max(best, shared), total + shared
        if centre < place < centre + apart:
            between = max(between, shared)
    x[13], x[14], x[15] = between, best, min(total, np.float32(3))
