"""The files through which the pairs reach the training process."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TOKENIZED, LESSONS, READERS = "spelled.npz", "lessons.npz", "readers.safetensors"
WINDOW = 12  # the characters at a phrase's end that the ensemble reads
_BLOCK = 1 << 20
Rows = NDArray[np.int32]  # a, b, rhyme


def open_rows(folder: Path, name: str, columns: int = 3) -> Rows:
    path = folder / f"{name}.bin"
    if not path.stat().st_size:
        return np.zeros((0, columns), np.int32)
    return np.memmap(path, np.int32, "r").reshape(-1, columns)


def blocks(folder: Path, name: str, columns: int = 3) -> Iterator[Rows]:
    with (folder / f"{name}.bin").open("rb") as file:
        while len(block := np.fromfile(file, np.int32, _BLOCK * columns)):
            yield block.reshape(-1, columns)
