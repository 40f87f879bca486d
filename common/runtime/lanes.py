"""What a kernel does in a few instructions: rows of floats in vector registers, and their bits.

Such rows can be added and multiplied. Each function's body says what it does, and
`intrinsics` has what a kernel runs in its place.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

LANES = 32
COLUMNS = 16  # of a table of int32 whose rows each fill a cache line
Lanes = NDArray[np.float32]


def aligned(*shape: int) -> Lanes:
    """Room for rows that start on a cache line, which load twice as fast. It is not cleared."""
    room = np.empty(math.prod(shape) + 15, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][: math.prod(shape)].reshape(shape)


def trailing_zeros(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return int(bits & -bits).bit_length() - 1


def prefetch(row: NDArray[Any]) -> None:
    """Start to load a row of int32 into the processor's cache, without waiting for it."""


def transpose(table: NDArray[Any], rows: NDArray[Any], out: NDArray[Any]) -> None:
    """Write `LANES` rows of a table with `COLUMNS` as columns. All are contiguous, and of int32."""
    out[:] = table[rows].T


def spread(value: np.float32) -> Lanes:
    return np.full(LANES, value, np.float32)


def load(row: Lanes) -> Lanes:
    """The row is contiguous."""
    return row[:LANES].copy()


def store(row: Lanes, lanes: Lanes) -> None:
    row[:LANES] = lanes


def rectified(lanes: Lanes) -> Lanes:
    return np.where(lanes > 0, lanes, np.float32(0))
