"""What the models of a text's type share."""

import numpy as np

from ...runtime.kernel import Floats, Ints, kernel


def rows_among(known: Ints, hashes: Ints) -> Ints:
    """Each hash's index among the sorted `known`, or -1."""
    rows = np.zeros(len(hashes), np.int32)
    _search(known, hashes, rows)
    return rows


@kernel
def _search(known: Ints, hashes: Ints, rows: Ints) -> None:
    """All the binary searches take each step together, so none branches or waits for a load."""
    size = len(known)
    while size > 1:
        half = size // 2
        for at in range(len(rows)):
            rows[at] += half * (known[np.uint64(rows[at] + half)] <= hashes[at])
        size -= half
    for at in range(len(rows)):
        rows[at] = (rows[at] + 1) * (known[np.uint64(rows[at])] == hashes[at]) - 1


def run_network(inputs: Floats, hidden: Floats, output: Floats) -> Floats:
    """One hidden layer. Each layer's last row is its bias."""
    odds = np.empty((len(inputs), output.shape[1]))
    _run(np.ascontiguousarray(inputs), hidden, output, np.empty(hidden.shape[1]), odds)
    return odds


@kernel
def _run(inputs: Floats, hidden: Floats, output: Floats, units: Floats, odds: Floats) -> None:
    """Unlike BLAS, this rounds a song's sums alike in any batch."""
    for song in range(len(inputs)):
        for unit in range(len(units)):
            units[unit] = hidden[-1, unit]
        for at in range(inputs.shape[1]):
            value = inputs[song, at]
            for unit in range(len(units)):
                units[unit] += value * hidden[at, unit]
        for column in range(odds.shape[1]):
            total = output[-1, column]
            for unit in range(len(units)):
                total += max(units[unit], 0.0) * output[unit, column]
            odds[song, column] = total
