"""Hashes of words and phrases."""

import numpy as np

from ....runtime.kernel import inlined

_MIXER = np.uint64(0x2545_F491_4F6C_DD1D)
SEED = 1 << 32  # to start `chained`; no word's number cancels it


@inlined
def mixed(key: int, value: int) -> int:
    """A hash of both. It is unsigned on the way, as signed numbers are taken not to overflow."""
    spread = np.uint64(key) * _MIXER
    product = (spread ^ spread >> np.uint64(29) ^ np.uint64(value)) * _MIXER
    return int(np.int64(product >> np.uint64(1)))


@inlined
def pair_key(first: int, second: int) -> int:
    return mixed(mixed(1, first), second)


@inlined
def chained(key: int, value: int) -> int:
    """Quicker than `mixed`, for sets alone: the model's table of phrases was made with that."""
    return int(np.int64((np.uint64(key) ^ np.uint64(value)) * _MIXER >> np.uint64(1)))
