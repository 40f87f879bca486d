"""Runs a small network over many pairs at once."""

from typing import Any

import numpy as np

from ....runtime.kernel import Floats, inlined, kernel, step
from ....runtime.lanes import LANES, Lanes, aligned, load, rectified, spread, store
from ...languages.phonology.rhyme_weights import Network

# Inputs are stored [block, feature, pair], so that one vector instruction serves several pairs.
# Each pair's sum keeps its order, and so its exact value, whatever the processor or the batch.
BLOCK = LANES


def new_inputs(pairs: int, features: int) -> Floats:
    """Zeroed inputs for so many pairs, in whole blocks."""
    inputs = aligned(-(-pairs // BLOCK), features, BLOCK)
    inputs.fill(0)
    return inputs


def predict(network: Network, inputs: Floats, pairs: int) -> Floats:
    """Return a probability per pair."""
    chances = logits_of(network, inputs, pairs)
    _to_chances(chances)
    return chances


def logits_of(network: Network, inputs: Floats, pairs: int) -> Floats:
    logits = np.empty((len(inputs), BLOCK), np.float32)
    _run_blocks(network, inputs, logits)
    return logits.ravel()[:pairs]


@kernel
def _to_chances(logits: Floats) -> None:
    for pair in range(len(logits)):
        logits[pair] = chance_of(logits[pair]) if logits[pair] > -6 else 0


@inlined
def chance_of(logit: float) -> Any:
    """The logistic function, to five digits. Without `exp`, a loop over it can be vectorised."""
    f = np.float32
    x = min(max(f(logit), f(-16)), f(16)) * f(-1 / 32)
    power = f(1 / 720) + x * f(1 / 5040)
    for factor in (f(1 / 120), f(1 / 24), f(1 / 6), f(1 / 2), f(1), f(1)):
        power = factor + x * power
    for _ in range(5):
        power *= power
    return f(1) / (f(1) + power)


@kernel
def _run_blocks(network: Network, inputs: Floats, logits: Floats) -> None:
    for block in range(len(inputs)):
        run_block(network, inputs[block], logits[block])


@step
def run_block(network: Network, x: Floats, out: Floats) -> None:
    """Write a block's logits. The network reads the first features, in groups of eight."""
    assert x.shape[1] == BLOCK  # The offset of each feature is then a constant.
    hidden, logits = network.hidden, spread(network.output[-1])
    for one in range(0, len(hidden), 2):  # Two units at once share the loads of their inputs.
        other = min(one + 1, len(hidden) - 1)
        v, w, a, b = hidden[one], hidden[other], spread(hidden[one, -1]), spread(hidden[other, -1])
        for f in range(0, len(w) - 1, 8):
            a = a + (_weigh_four(v, x, f) + _weigh_four(v, x, f + 4))
            b = b + (_weigh_four(w, x, f) + _weigh_four(w, x, f + 4))
        logits = logits + spread(network.output[one]) * rectified(a)
        if other > one:
            logits = logits + spread(network.output[other]) * rectified(b)
    store(out, logits)


@inlined
def _weigh_four(w: Floats, x: Floats, f: int) -> Lanes:
    low = _weigh(w, x, f) + _weigh(w, x, f + 1)
    return low + (_weigh(w, x, f + 2) + _weigh(w, x, f + 3))


@inlined
def _weigh(w: Floats, x: Floats, f: int) -> Lanes:
    return spread(w[np.uint64(f)]) * load(x[np.uint64(f)])
