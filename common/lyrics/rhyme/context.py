"""The second look at a pair: a rhyme is likelier in a chain, and less so beside a better one."""

from enum import IntEnum

import numpy as np

from ...runtime.kernel import Floats, Ints, inlined, kernel, step
from ..languages.weights import Cascade
from .network import BLOCK, new_inputs, predict

WORTH_A_SECOND_LOOK = 0.07
WIDEST = 48  # places on each side that a pair can see
_ALONG = 4  # places by which a pair is moved
_LANES, _BYTE = 64, np.float32(1 / 255)


class ContextFeature(IntEnum):
    """The second network's further inputs: the first one's chances for and around the pair."""

    LOGIT = 0
    RIVAL_A, RIVAL_B = 1, 2  # each place's best other pair
    BACK_A, AHEAD_A, BACK_B, AHEAD_B = range(3, 7)  # sums over its other pairs
    PAIR_BEFORE, PAIR_AFTER = 7, 8  # with both places moved by one
    SHIFTED_ON, SHIFTED_BACK = 9, 10  # with either place moved by one
    NEXT_RHYME, PREVIOUS_RHYME = 11, 12  # how well both neighbours rhyme with anything
    THIRD_BETWEEN, THIRD_BEST, THIRD_SUM = range(13, 16)  # third places that rhyme with both
    TWO_ALONG, THREE_ALONG, FOUR_ALONG = range(16, 19)  # with both places moved so far either way
    SKEWED = 19  # with one moved by one and the other by two
    # How densely the places around rhyme. Long chains lower the bar for each of their links.
    AROUND_A, AROUND_B, PASSAGE, WIDER_PASSAGE = range(20, 24)


CONTEXT_FEATURES = len(ContextFeature)


@kernel
def detect(cascade: Cascade, inputs: Floats, a: Ints, b: Ints) -> tuple[Ints, Floats]:
    """Judge pairs alone and then in context; return the likely ones' indices and chances.

    Pair i joins the places a[i] < b[i], which are tokens or lines.
    """
    likely, fuller = add_context(inputs, predict(cascade.first, inputs, len(a)), a, b)
    return likely, predict(cascade.second, fuller, len(likely))


@kernel
def add_context(inputs: Floats, chances: Floats, a: Ints, b: Ints) -> tuple[Ints, Floats]:
    """Choose the pairs that are worth a second look, and add `ContextFeature` to their inputs."""
    likely, count = np.empty(len(a), np.int32), 0
    low, high, reach = 1 << 40, 0, 1
    for pair in range(len(a)):
        if chances[pair] >= WORTH_A_SECOND_LOOK:
            likely[count] = pair
            count += 1
            low, high, reach = min(low, a[pair]), max(high, b[pair]), max(reach, b[pair] - a[pair])
    likely, fuller = likely[:count], new_inputs(count, inputs.shape[1] + CONTEXT_FEATURES)
    # Row r holds the chances of place r with those around it, as bytes. There is room at each side.
    places, centre = max(high - low, 0) + 2 * _ALONG + 1, reach + 1
    band = np.zeros((places, 2 * centre + 1 + _LANES), np.uint8)
    totals = np.zeros((places, 5), np.float32)
    _look_around(chances, likely, a, b, low - _ALONG, band, totals, fuller)
    _carry_over(inputs, likely, fuller)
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
    """Note every likely pair first, so that each can then be described by the others."""
    for pair in likely:
        _note(band, totals, a[pair] - first, b[pair] - first, chances[pair])
    for place in range(1, len(totals)):
        totals[place, 4] = totals[place - 1, 4] + totals[place, 0]
    for index in range(len(likely)):
        pair = likely[index]
        x = fuller[index // BLOCK, -CONTEXT_FEATURES:, index % BLOCK]
        _context(x, band, totals, a[pair] - first, b[pair] - first, chances[pair])
        _chain(x, band, totals, a[pair] - first, b[pair] - first)


@step
def _carry_over(inputs: Floats, likely: Ints, fuller: Floats) -> None:
    """Copy the likely pairs' own inputs, which the second network reads too."""
    for index in range(len(likely)):
        block, lane = divmod(np.uint64(likely[index]), np.uint64(BLOCK))
        own_block, own_lane = divmod(np.uint64(index), np.uint64(BLOCK))
        for feature in range(inputs.shape[1]):
            fuller[own_block, feature, own_lane] = inputs[block, feature, lane]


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
def _context(x: Floats, band: Ints, totals: Floats, i: int, j: int, chance: float) -> None:
    """Write one pair's `ContextFeature`, from the chances of the pairs near places `i` and `j`."""
    centre, apart = (band.shape[1] - _LANES) // 2, j - i
    x[ContextFeature.LOGIT] = np.log(chance / (1.0001 - chance))
    x[ContextFeature.RIVAL_A] = totals[i, 1] if totals[i, 0] == chance else totals[i, 0]
    x[ContextFeature.RIVAL_B] = totals[j, 1] if totals[j, 0] == chance else totals[j, 0]
    x[ContextFeature.BACK_A] = min(totals[i, 2], 3)
    x[ContextFeature.AHEAD_A] = min(totals[i, 3] - chance, 3)
    x[ContextFeature.BACK_B] = min(totals[j, 2] - chance, 3)
    x[ContextFeature.AHEAD_B] = min(totals[j, 3], 3)
    x[ContextFeature.PAIR_BEFORE] = band[i - 1, centre + apart] * _BYTE
    x[ContextFeature.PAIR_AFTER] = band[i + 1, centre + apart] * _BYTE
    x[ContextFeature.SHIFTED_ON] = (
        max(band[i, centre + apart + 1], band[j, centre - apart + 1]) * _BYTE
    )
    x[ContextFeature.SHIFTED_BACK] = (
        max(band[i, centre + apart - 1], band[j, centre - apart - 1]) * _BYTE
    )
    x[ContextFeature.NEXT_RHYME] = min(totals[i + 1, 0], totals[j + 1, 0])
    x[ContextFeature.PREVIOUS_RHYME] = min(totals[i - 1, 0], totals[j - 1, 0])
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
    x[ContextFeature.THIRD_BETWEEN], x[ContextFeature.THIRD_BEST] = between * _BYTE, best * _BYTE
    x[ContextFeature.THIRD_SUM] = min(total * _BYTE, np.float32(3))


@inlined
def _chain(x: Floats, band: Ints, totals: Floats, i: int, j: int) -> None:
    """Write the features of the longer chain that a pair may be a link of."""
    own = (band.shape[1] - _LANES) // 2 + j - i
    for along in range(2, _ALONG + 1):
        best = max(band[i - along, own], band[i + along, own])
        x[ContextFeature.TWO_ALONG + along - 2] = best * _BYTE
    ahead = max(band[i + 1, own + 1], band[i + 2, own - 1])
    x[ContextFeature.SKEWED] = max(ahead, band[i - 1, own - 1], band[i - 2, own + 1]) * _BYTE
    x[ContextFeature.AROUND_A] = (totals[i + 3, 4] - totals[i - 4, 4] - totals[i, 0]) / 2
    x[ContextFeature.AROUND_B] = (totals[j + 3, 4] - totals[j - 4, 4] - totals[j, 0]) / 2
    x[ContextFeature.PASSAGE] = _density(totals, (i + j) // 2, WIDEST // 3)
    x[ContextFeature.WIDER_PASSAGE] = _density(totals, (i + j) // 2, WIDEST)


@inlined
def _density(totals: Floats, place: int, reach: int) -> float:
    """The places' mean best chance, beside a rap verse's 0.2. Few places are drawn towards 1."""
    low, high = max(place - reach, 0), min(place + reach, len(totals) - 1)
    return float((5 * (totals[high, 4] - totals[low, 4]) + 20) / (high - low + 20))
