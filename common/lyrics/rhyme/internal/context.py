"""Judges a pair again in context: a rhyme is likelier in a chain, and less so beside a rival.

A place is a token or, for schemes, a line.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Floats, Ints, inlined, kernel, step, unsigned
from ....runtime.lanes import aligned, trailing_zeros
from ...languages.phonology.rhyme_weights import Cascade, Network
from .network import BLOCK, chance_of, logits_of, predict

WORTH_A_SECOND_LOOK = math.log(0.07 / 0.93)  # as a logit
_SUREST = 9  # A higher logit tells the second network nothing more.
WIDEST = 48  # places on each side that a pair can see
_ALONG = 4  # places by which a pair is moved
_LANES, _BYTE = 64, np.float32(1 / 255)
_FULL_THEN_EMPTY = np.repeat(np.array([255, 0], np.uint8), _LANES)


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


class Likely(NamedTuple):
    """The pairs that are worth a second look, and the tables of their context."""

    pair: Ints  # each one's index among all pairs
    logits: Floats
    chances: Floats
    inputs: Floats  # their own, and then `ContextFeature`
    band: Ints  # Row r holds the chances of place r with those around it, as bytes.
    totals: Floats  # per place: best two chances, sums back and ahead, running sum of the best


def new_likely(pairs: int, features: int, places: int, reach: int) -> Likely:
    """For pairs among so many places, no two of which are more than `reach` apart."""
    blocks, rows = -(-pairs // BLOCK), places + 2 * _ALONG + 1
    return Likely(
        np.empty(pairs, np.int32),
        np.empty(pairs, np.float32),
        np.empty(pairs, np.float32),
        aligned(blocks, features + CONTEXT_FEATURES, BLOCK),
        np.zeros((rows, 2 * (reach + 1) + 1 + _LANES), np.uint8),
        np.zeros((rows, 5), np.float32),
    )


def detect(cascade: Cascade, inputs: Floats, places: Ints, groups: Ints) -> tuple[Ints, Floats]:
    """Judge pairs alone and then in context; return the likely ones' indices and chances."""
    likely, fuller = add_context(cascade.first, inputs, places, groups)
    return likely, predict(cascade.second, fuller, len(likely))


def add_context(first: Network, inputs: Floats, places: Ints, groups: Ints) -> tuple[Ints, Floats]:
    """Choose the pairs that are worth a second look, and add `ContextFeature` to their inputs.

    A pair's `places` are two tokens or lines, the earlier first. It sees only the pairs of its own
    group, and `groups` has each one's first pair and then their number.
    """
    logits = logits_of(first, inputs, len(places))
    extent, reach = (np.ptp(places), np.diff(places).max()) if len(places) else (0, 0)
    most = int((logits >= np.float32(WORTH_A_SECOND_LOOK)).sum()) + BLOCK
    likely = new_likely(most, inputs.shape[1], extent + 1, reach)
    count = _add_context(inputs, logits, places, groups, likely)
    return likely.pair[:count], likely.inputs[: -(-count // BLOCK)]


@kernel
def _add_context(inputs: Floats, logits: Floats, places: Ints, groups: Ints, likely: Likely) -> int:
    count = end = 0
    for block in range(len(inputs)):
        first = block * BLOCK
        count = keep_likely(inputs[block], logits[first : first + BLOCK], first, likely, count)
    for group in range(1, len(groups)):
        start = end
        while end < count and likely.pair[end] < groups[group]:
            end += 1
        look_around(places, likely, start, end)
    return count


@step
def keep_likely(x: Floats, logits: Floats, first: int, likely: Likely, count: int) -> int:
    """Append a block's likely pairs to the first `count` of `likely`, and return the new count.

    `first` is the index of the block's first pair among all pairs.
    """
    chosen = 0
    for lane in range(len(logits)):
        chosen |= int(logits[lane] >= WORTH_A_SECOND_LOOK) << lane
    while chosen:
        lane, chosen = unsigned(trailing_zeros(chosen)), chosen & chosen - 1
        at = unsigned(count)
        likely.pair[at], likely.logits[at] = first + lane, logits[lane]
        own = likely.inputs[at // BLOCK]
        assert own.shape[1] == x.shape[1] == BLOCK
        for feature in range(0, len(x), 8):
            for ahead in range(8):
                own[unsigned(feature + ahead), at % BLOCK] = x[unsigned(feature + ahead), lane]
        count += 1
    return count


@step
def look_around(places: Ints, likely: Likely, start: int, end: int) -> None:
    """Write the `ContextFeature`s of the likely pairs from `start` to `end`, from each other."""
    low, high, reach, band = 1 << 40, 0, 0, likely.band
    assert likely.inputs.shape[2] == BLOCK
    for index in range(end - start):
        likely.chances[np.uint64(start + index)] = chance_of(
            likely.logits[np.uint64(start + index)]
        )
    for index in range(start, end):
        pair = places[unsigned(likely.pair[unsigned(index)])]
        low, high, reach = min(low, pair[0]), max(high, pair[1]), max(reach, pair[1] - pair[0])
    totals = likely.totals[: max(high - low, 0) + 2 * _ALONG + 1]
    assert totals.shape[1] == 5
    for index in range(start, end):
        i, j = _rows_of(places, likely, index, low)
        _note(band, totals, i, j, likely.chances[unsigned(index)])
    for place in range(1, len(totals)):
        totals[place, 4] = totals[place - 1, 4] + totals[place, 0]
    for index in range(start, end):
        i, j = _rows_of(places, likely, index, low)
        block = likely.inputs[unsigned(index) // BLOCK]
        assert block.strides[0] == 4 * BLOCK
        x = block.T[unsigned(index) % BLOCK][-CONTEXT_FEATURES:]
        x[ContextFeature.LOGIT] = min(likely.logits[unsigned(index)], _SUREST)
        _context(x, band, totals, i, j, likely.chances[unsigned(index)])
        _thirds(x, band, i, j, reach)
        _chain(x, band, totals, i, j)
    for index in range(start, end):  # The next song needs these tables empty.
        i, j = _rows_of(places, likely, index, low)
        _set_band(band, i, j, 0)
    for place in range(len(totals)):
        for column in range(5):
            totals[place, column] = 0


@inlined
def _rows_of(places: Ints, likely: Likely, index: int, low: int) -> tuple[int, int]:
    """A likely pair's rows in the tables. The compiler sees that no row near them is negative."""
    pair = places[unsigned(likely.pair[unsigned(index)])]
    return _ALONG + int(unsigned(pair[0] - low)), _ALONG + int(unsigned(pair[1] - low))


@inlined
def _set_band(band: Ints, i: int, j: int, byte: int) -> None:
    centre = (band.shape[1] - _LANES) // 2
    band[i, centre + j - i] = band[j, centre + i - j] = byte


@inlined
def _note(band: Ints, totals: Floats, i: int, j: int, chance: float) -> None:
    """Keep each place's best and second-best chance, and its sums looking back and ahead."""
    _set_band(band, i, j, int(chance * 255))
    for place in (i, j):
        totals[place, 1] = max(totals[place, 1], min(totals[place, 0], chance))
        totals[place, 0] = max(totals[place, 0], chance)
    totals[j, 2] += chance
    totals[i, 3] += chance


@inlined
def _context(x: Floats, band: Ints, totals: Floats, i: int, j: int, chance: float) -> None:
    """Write one pair's `ContextFeature`, from the chances of the pairs near places `i` and `j`."""
    centre, apart = (band.shape[1] - _LANES) // 2, j - i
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


@inlined
def _thirds(x: Floats, band: Ints, i: int, j: int, reach: int) -> None:
    """Write the features of the places that rhyme with both, and so are within `reach` of both."""
    centre, apart = (band.shape[1] - _LANES) // 2, j - i
    u, between, best = np.uint64, np.uint8(0), np.uint8(0)
    total = np.uint16(0)
    for start in range(centre - reach, centre + reach + 1 - apart, _LANES):
        for lane in range(_LANES):
            shared = min(band[i, u(start + apart + lane)], band[j, u(start + lane)])
            best, total = max(best, shared), np.uint16(total + shared)
    for start in range(centre - apart + 1, centre, _LANES):
        beyond = max(start + _LANES - centre, 0)  # the lanes from place `j` on
        for lane in range(_LANES):
            shared = min(band[i, u(start + apart + lane)], band[j, u(start + lane)])
            between = max(between, min(shared, _FULL_THEN_EMPTY[u(beyond + lane)]))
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
    """The mean best chance of the places around, over rap's usual 0.2, smoothed towards 1."""
    low, high = max(place - reach, 0), min(place + reach, len(totals) - 1)
    return float((5 * (totals[high, 4] - totals[low, 4]) + 20) / (high - low + 20))
