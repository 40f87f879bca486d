"""Parquet files, also as the parts of a partitioned folder."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ....runtime.arrow import from_numpy, text_scalar
from ...storage.paths import open_bytes
from ..batches import FILE, LINE, concatenate
from ..cells import plain_type
from ..layout import Layout
from .rows import Row, to_tables
from .sources import Source


def read_parquet(source: Source, layout: Layout) -> Iterator[pa.Table]:
    with open_bytes(source.place) as file:
        parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        stored, partition = source.parquet_header(parquet.schema_arrow.names)
        names, first = layout.columns([*stored, *partition], source.name), 1
        for batch in parquet.iter_batches(layout.batch_rows, columns=stored, use_threads=False):
            cells = [column.cast(plain_type(column.type)) for column in batch.columns]
            cells += [pa.repeat(text_scalar(one), len(batch)) for one in partition.values()]
            columns = dict(zip(names, cells, strict=True))
            yield _table(columns, np.arange(first, first + len(batch)), layout, source.name)
            first += len(batch)


def _table(columns: dict[str, Any], lines: np.ndarray, layout: Layout, name: str) -> pa.Table:
    roles = [role for role in layout.roles if role in columns]
    if not any(pa.types.is_nested(columns[role].type) for role in roles):
        files = pa.repeat(text_scalar(name), len(lines))
        return pa.table(columns | {FILE: files, LINE: from_numpy(lines)})
    # Lists of lines or of artists are joined row by row, as in JSON.
    cells = zip(*(columns.pop(role).to_pylist() for role in roles), strict=True)
    rows = ((name, Row(line, roles, row)) for line, row in zip(lines.tolist(), cells, strict=True))
    table = concatenate(list(to_tables(rows, layout)))
    return pa.table(dict(zip(table.column_names, table.columns, strict=True)) | columns)
