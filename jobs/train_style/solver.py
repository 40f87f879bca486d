"""Multinomial logistic regression by stochastic dual coordinate ascent.

After Shalev-Shwartz and Zhang (2014), "Accelerated proximal stochastic dual coordinate ascent for
regularized loss minimization". Each row has a guess at its classes' probabilities, and the weights
are the sum of the rows, each times the error of its guess. A row's guess moves toward what the
weights predict for it, and they follow. It takes a few passes, however many rows there are.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...common.runtime.arrays import Array
from ...common.runtime.kernel import Floats, Ints, kernel, step

_MOST_PASSES = 50
_TOLERANCE = 1e-3  # of the mean log loss, as the duality gap bounds it
_HALVINGS = 8  # in the search for a step's length
_PADDING = 8  # Classes are added up to a multiple of this, so that vector instructions serve all.
_TINY = 1e-30


class _Rows(NamedTuple):
    start: Ints
    column: Ints
    value: Floats
    cost: Floats  # of each row's log loss, beside half the squared weights


def fit_weights(matrix: sparse.csr_array, rows: Array, labels: Array, costs: Array) -> Array:
    """[column, class], from some `rows`. Their `costs` are scikit-learn's C times their weights.

    An intercept is fitted too, and left out.
    """
    classes, rng = labels.max() + 1, np.random.default_rng(0)
    width = -(-classes // _PADDING) * _PADDING
    weights = np.zeros((matrix.shape[1] + 1, width), np.float32)
    guesses, cost = np.zeros((matrix.shape[0], classes)), np.zeros(matrix.shape[0])
    guesses[rows, labels], cost[rows] = 1, costs
    given = _Rows(matrix.indptr, matrix.indices, matrix.data, cost)
    scratch = np.empty(width, np.float32), np.empty(classes)
    for _ in range(_MOST_PASSES):
        if (
            _ascend(given, rng.permutation(rows), guesses, weights, *scratch)
            < _TOLERANCE * costs.sum()
        ):
            break
    return weights[:-1, :classes]


@kernel
def _ascend(
    rows: _Rows, order: Ints, guesses: Floats, weights: Floats, sums: Floats, wanted: Floats
) -> float:
    """One pass. Returns the duality gap, as each row found it."""
    gap, intercept, width = 0.0, weights[-1], np.uint64(len(sums))
    for row in order:
        guess, cost, length = guesses[row], rows.cost[row], np.float32(1)
        for one in range(width):
            sums[one] = intercept[one]
        for at in range(np.uint64(rows.start[row]), np.uint64(rows.start[row + 1])):
            column, value = np.uint64(rows.column[at]), rows.value[at]
            length += value * value
            for one in range(width):
                sums[one] += value * weights[column, one]
        _softmax(sums, wanted)
        share = _best_share(guess, wanted, cost * length)
        for one in range(len(guess)):
            gap += cost * guess[one] * np.log((guess[one] + _TINY) / (wanted[one] + _TINY))
            change = share * (wanted[one] - guess[one])
            guess[one] += change
            sums[one] = -cost * change
            intercept[one] += sums[one]
        for at in range(np.uint64(rows.start[row]), np.uint64(rows.start[row + 1])):
            column, value = np.uint64(rows.column[at]), rows.value[at]
            for one in range(width):
                weights[column, one] += value * sums[one]
    return gap


@step
def _softmax(logits: Floats, found: Floats) -> None:
    highest, total = logits[0], 0.0
    for one in range(len(found)):
        highest = max(highest, logits[one])
    for one in range(len(found)):
        found[one] = np.exp(np.float64(logits[one] - highest))
        total += found[one]
    for one in range(len(found)):
        found[one] /= total


@step
def _best_share(guess: Floats, wanted: Floats, stiffness: float) -> float:
    """How far from `guess` toward `wanted` the dual objective is highest, from 0 to 1."""
    low, high = 0.5 / (1 + stiffness), 1.0  # A step as short as `low` is sure to gain.
    for _ in range(_HALVINGS):
        share, slope = math.sqrt(low * high), 0.0
        for one in range(len(guess)):
            way = wanted[one] - guess[one]
            ratio = (wanted[one] + _TINY) / (guess[one] + share * way + _TINY)
            slope += way * (np.log(ratio) - stiffness * share * way)
        low, high = (share, high) if slope > 0 else (low, share)
    return math.sqrt(low * high)
