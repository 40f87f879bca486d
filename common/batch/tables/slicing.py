"""Cuts tables by size, since a few rows may hold more than thousands of others."""

from collections.abc import Iterable, Iterator

import pyarrow as pa


def slices(tables: Iterable[pa.Table], most_bytes: int) -> Iterator[pa.Table]:
    """The same rows in order. Only a table of one row can be larger than `most_bytes`."""
    for table in tables:
        if len(table) > 1 and table.nbytes > most_bytes:
            yield from slices([table[: len(table) // 2], table[len(table) // 2 :]], most_bytes)
        else:
            yield table
