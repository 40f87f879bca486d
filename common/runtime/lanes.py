"""Rows of 32-bit floats that a kernel holds in vector registers. They can be added and multiplied.

Each function's body says what it does. `instructions` has the instructions that a kernel runs.
"""

import numpy as np
from numpy.typing import NDArray

LANES = 64
Lanes = NDArray[np.float32]


def spread(value: np.float32) -> Lanes:
    return np.full(LANES, value, np.float32)


def load(row: Lanes) -> Lanes:
    """The row is contiguous."""
    return row[:LANES].copy()


def store(row: Lanes, lanes: Lanes) -> None:
    row[:LANES] = lanes


def rectified(lanes: Lanes) -> Lanes:
    return np.where(lanes > 0, lanes, np.float32(0))
