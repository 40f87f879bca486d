"""Turns a column of texts into numbers, looking at each distinct text once."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


class Numbering(dict[str | None, int]):
    def __init__(self, number: Callable[[str | None], int]) -> None:
        self._number = number

    def __missing__(self, text: str | None) -> int:
        self[text] = found = self._number(text)
        return found

    def of(self, column: pa.ChunkedArray) -> NDArray[np.int64]:
        encoded = pc.dictionary_encode(column.combine_chunks())
        texts = [*encoded.dictionary.to_pylist(), *[None] * (encoded.null_count > 0)]
        numbers = np.array(list(map(self.__getitem__, texts)), np.int64)
        found: NDArray[np.int64] = numbers[encoded.indices.fill_null(-1).to_numpy()]
        return found
