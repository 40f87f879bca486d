"""The second pass over the scores, for all that needs both the songs' words and their verdicts."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
import pyarrow as pa

from ....common.batch.job.job import Context
from ....common.batch.tables.batches import good_rows
from ....common.grouping.cells import Cells
from ..songs import Songs
from .detail import Detail

# Work for each distinct word favours large batches, and the cost of fresh memory small ones.
_CHARACTERS_AT_ONCE, _MOST_ROWS = 2_000_000, 4000


class Reader(Protocol):
    def add(self, detail: Detail, first: int) -> None:
        """`first` is the batch's first row."""


def read_texts(
    tables: Iterator[pa.Table], songs: Songs, readers: Sequence[Reader], context: Context
) -> None:
    characters = np.append(0, songs.frame.characters.cumsum())
    held, first, end = list[pa.Table](), 0, 0

    def flush() -> None:
        detail = Detail(Cells(pa.concat_tables(held)))
        for reader in readers:
            reader.add(detail, first)
        held.clear()
        context.report(f"{end:,} songs' lyrics read")

    for table in filter(len, map(good_rows, tables)):
        is_full = characters[end] - characters[first] > _CHARACTERS_AT_ONCE
        if held and (is_full or end - first > _MOST_ROWS or table.schema != held[0].schema):
            flush()
            first = end
        held.append(table)
        end += len(table)
    flush()
