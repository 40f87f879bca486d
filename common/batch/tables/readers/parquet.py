"""Parquet files, also as the parts of a partitioned folder."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...storage.ranges import open_seeking
from ..cells import plain_type
from ..layout import Layout
from .rows import typed_table
from .sources import Source


@lru_cache(maxsize=2)
def _footer(source: Source) -> pq.FileMetaData:
    """That of a large file takes longer to parse than a slice of its rows."""
    with open_seeking(source.place) as file:
        return pq.read_metadata(file)


def row_groups(source: Source) -> list[int]:
    """How many rows each has."""
    footer = _footer(source)
    return [footer.row_group(group).num_rows for group in range(footer.num_row_groups)]


def has_columns(source: Source, layout: Layout) -> bool:
    stored, partition = source.parquet_header(_footer(source).schema.to_arrow_schema().names)
    return layout.accepts([*stored, *partition])


def read_parquet(source: Source, layout: Layout, rows: range | None = None) -> Iterator[pa.Table]:
    """`rows` count from 0. By default, all."""
    starts = list(accumulate(row_groups(source), initial=0))
    rows = range(starts[-1]) if rows is None else rows
    groups = range(bisect_right(starts, rows.start) - 1, bisect_left(starts, rows.stop))
    with open_seeking(source.place) as file:
        parquet = pq.ParquetFile(
            file, metadata=_footer(source), buffer_size=1 << 20, pre_buffer=False
        )
        stored, partition = source.parquet_header(parquet.schema_arrow.names)
        names, end = layout.columns([*stored, *partition], source.name), starts[groups.start]
        used = [name for name in stored if name not in layout.unused]
        for batch in parquet.iter_batches(layout.batch_rows, groups, used, use_threads=False):
            start, end = end, end + len(batch)
            if len(lines := np.arange(max(start, rows.start), min(end, rows.stop)) + 1):
                batch = batch.slice(lines[0] - 1 - start, len(lines))
                cells = [column.cast(plain_type(column.type)) for column in batch.columns]
                for place in [n for n, name in enumerate(stored) if name in layout.unused]:
                    cells.insert(place, pa.nulls(len(batch)))
                cells += [pa.repeat(one, len(batch)) for one in partition.values()]
                yield typed_table(dict(zip(names, cells, strict=True)), lines, layout, source.name)
            if end >= rows.stop:
                return
