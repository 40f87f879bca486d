"""Runs a small network over many pairs at once."""

import numpy as np

from ...runtime.kernel import Floats, inlined, kernel, step
from ..languages.weights import Network

# Inputs are stored [block, feature, pair], so that one vector instruction serves several pairs.
# Each pair's sum keeps its order, and so its exact value, whatever the processor or the batch.
BLOCK = 64


@kernel
def new_inputs(pairs: int, features: int) -> Floats:
    """Zeroed inputs for so many pairs, in whole blocks."""
    return np.zeros(((pairs + BLOCK - 1) // BLOCK, features, BLOCK), np.float32)


@kernel
def predict(network: Network, inputs: Floats, pairs: int) -> Floats:
    """Return a probability per pair. The network reads a multiple of eight first features."""
    hidden, output = network
    logits = np.full((len(inputs), BLOCK), output[-1], np.float32)
    _add_units(hidden, output, inputs, logits, np.empty(BLOCK, np.float32))
    chances = logits.ravel()[:pairs]
    for pair in range(pairs):
        chances[pair] = 1 / (1 + np.exp(-chances[pair])) if chances[pair] > -6 else 0
    return chances


@step
def _add_units(
    hidden: Floats, output: Floats, inputs: Floats, logits: Floats, sums: Floats
) -> None:
    """Add each hidden unit's rectified and weighted sum to the pairs' logits."""
    for block in range(len(inputs)):
        for unit in range(len(hidden)):
            bias, weight = hidden[unit, -1], output[unit]
            for pair in range(BLOCK):
                sums[pair] = bias
            for feature in range(0, hidden.shape[1] - 1, 8):
                _add_eight(sums, hidden[unit, feature:], inputs[block, feature:])
            for pair in range(BLOCK):
                logits[block, pair] += weight * max(sums[pair], np.float32(0))


@inlined
def _add_eight(sums: Floats, weights: Floats, rows: Floats) -> None:
    """Weigh eight features at once, so that the sums are loaded and stored less often."""
    a, b, c, d = weights[0], weights[1], weights[2], weights[3]
    e, f, g, h = weights[4], weights[5], weights[6], weights[7]
    for pair in range(BLOCK):
        low = (a * rows[0, pair] + b * rows[1, pair]) + (c * rows[2, pair] + d * rows[3, pair])
        high = (e * rows[4, pair] + f * rows[5, pair]) + (g * rows[6, pair] + h * rows[7, pair])
        sums[pair] += low + high
