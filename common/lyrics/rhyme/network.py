"""Runs a small network over many pairs at once."""

import numpy as np

from ...machine.kernel import Floats, inlined, kernel, step
from ..languages.weights import Network

# Evidence is stored [block, feature, pair], so that one vector instruction serves several pairs.
# Each pair's sum keeps its order, and so its exact value, whatever the processor or the batch.
BLOCK = 64


@kernel
def new_evidence(pairs: int, features: int) -> Floats:
    return np.zeros(((pairs + BLOCK - 1) // BLOCK, features, BLOCK), np.float32)


@kernel
def judge(network: Network, evidence: Floats, pairs: int) -> Floats:
    """Return a probability per pair. The network's width is a multiple of eight features."""
    hidden, output = network
    logits = np.full((len(evidence), BLOCK), output[-1], np.float32)
    _add_units(hidden, output, evidence, logits, np.empty(BLOCK, np.float32))
    chances = logits.ravel()[:pairs]
    for pair in range(pairs):
        chances[pair] = 1 / (1 + np.exp(-chances[pair])) if chances[pair] > -6 else 0
    return chances


@step
def _add_units(
    hidden: Floats, output: Floats, evidence: Floats, logits: Floats, sums: Floats
) -> None:
    for block in range(len(evidence)):
        for unit in range(len(hidden)):
            bias, weight = hidden[unit, -1], output[unit]
            for pair in range(BLOCK):
                sums[pair] = bias
            for feature in range(0, hidden.shape[1] - 1, 8):
                _add_eight(sums, hidden[unit, feature:], evidence[block, feature:])
            for pair in range(BLOCK):
                logits[block, pair] += weight * max(sums[pair], np.float32(0))


@inlined
def _add_eight(sums: Floats, weights: Floats, rows: Floats) -> None:
    a, b, c, d = weights[0], weights[1], weights[2], weights[3]
    e, f, g, h = weights[4], weights[5], weights[6], weights[7]
    for pair in range(BLOCK):
        low = (a * rows[0, pair] + b * rows[1, pair]) + (c * rows[2, pair] + d * rows[3, pair])
        high = (e * rows[4, pair] + f * rows[5, pair]) + (g * rows[6, pair] + h * rows[7, pair])
        sums[pair] += low + high
