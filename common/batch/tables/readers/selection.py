"""The rows that `--where` and `--limit` choose."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....runtime.arrow import from_numpy
from ..batches import TEXT
from ..cells import text_column
from ..layout import Layout, assignments, plain
from .read import read_sources
from .sources import Source


def _comparable(text: str | None) -> str:
    text = unicodedata.normalize("NFKC", text or "").replace("\u200b", "").replace("’", "'")
    return " ".join(text.casefold().split())


def read_selected(
    sources: list[Source], layout: Layout, encoding: str | None, where: list[str], limit: int | None
) -> Iterator[pa.Table]:
    return selected(read_sources(sources, layout, encoding), layout, where, limit)


def selected(
    tables: Iterator[pa.Table], layout: Layout, where: list[str], limit: int | None
) -> Iterator[pa.Table]:
    """Several values for one column are alternatives. Broken rows stay, as they might match."""
    wanted = defaultdict(set)
    for name, value in assignments(where, "where"):
        wanted[plain(name)].add(_comparable(value))
    left = limit
    for table in tables:
        for name, values in wanted.items():
            column = layout.column_for(name, table.column_names)
            cells = text_column(table[column]).to_pylist() if column else [None] * len(table)
            matches = from_numpy(np.array([_comparable(cell) in values for cell in cells], bool))
            table = table.filter(pc.or_(matches, table[TEXT].is_valid()))
        table = table[:left]
        yield table
        if left is not None and (left := left - len(table)) == 0:
            return
