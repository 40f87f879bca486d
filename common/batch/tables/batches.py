"""Tables on their way through a job, with the columns that say where each row came from."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..job.job import Context, Counts, Damaged
from ..storage.paths import open_bytes, whole
from .cells import as_text, conform, merge_schemas
from .layout import OTHER
from .part_files import REJECTED, ROWS

FILE, LINE, NUMBER = "_file", "_line", "_number"
REASON, TEXT = "_reason", "_text"  # Set only in a rejected row.
REJECTS = pa.schema(
    {"file": "string", "line": "int64", "id": "string", "reason": "string", "text": "string"}
)
KEPT_OF_REJECTED = 32_000  # characters; a spreadsheet's cell holds little more


def concatenate(tables: Sequence[pa.Table]) -> pa.Table:
    schema = reduce(merge_schemas, (table.schema for table in tables))
    return pa.concat_tables(conform(table, schema) for table in tables)


def replaced(table: pa.Table, name: str, column: Any) -> pa.Table:
    return table.set_column(table.schema.get_field_index(name), name, column)


def own_cells(table: pa.Table) -> pa.Table:
    """Less the columns that say where a row came from and what became of it."""
    return table.drop_columns({FILE, LINE, NUMBER, REASON, TEXT} & set(table.column_names))


def good_rows(table: pa.Table) -> pa.Table:
    return table.filter(table[REASON].is_null())


def rejecting(table: pa.Table, bad: Any, reason: str) -> pa.Table:
    """Mark the good rows for which `bad` holds."""
    bad = pc.and_(table[REASON].is_null(), bad)
    if not pc.any(bad).as_py():
        return table
    rows = own_cells(table.filter(bad)).to_pylist()
    texts = [",".join(as_text(cell) or "" for cell in row.values()) for row in rows]
    bad = bad.combine_chunks()
    for name, cells in (REASON, [reason[:500]] * len(rows)), (TEXT, texts):
        cells = [cell[:KEPT_OF_REJECTED] for cell in cells]
        column = pc.replace_with_mask(
            table[name].cast(pa.string()).combine_chunks(), bad, pa.array(cells)
        )
        table = replaced(table, name, column)
    return table


def rejects_of(table: pa.Table) -> pa.Table:
    """The rejected rows, as the file of rejects shows them."""
    table = table.filter(table[REASON].is_valid())
    ids = table["id"] if "id" in table.column_names else pa.nulls(len(table), pa.string())
    columns = {"file": table[FILE], "line": table[LINE], "id": ids, "reason": table[REASON]}
    return pa.table(columns | {"text": table[TEXT]})


def rejected_for(row: pa.Table, reason: str) -> pa.Table:
    """A good row of a chunk, rejected after all."""
    return rejects_of(rejecting(row, pa.array([True]), reason))


def unclashed_names(columns: Iterable[str], ours: Iterable[str]) -> dict[str, str]:
    """For each input column that plays no role, a name that clashes with none of ours."""
    ours, shown_as = set(ours), dict[str, str]()
    names = [name.removeprefix(OTHER) for name in columns if name.startswith(OTHER)]
    for name in names:
        shown = name
        while shown.lower() in ours or (shown != name and shown in [*names, *shown_as.values()]):
            shown = f"input_{shown}"
        shown_as[name] = shown
    return shown_as


def other_columns(table: pa.Table, ours: Iterable[str]) -> dict[str, pa.ChunkedArray]:
    names = unclashed_names(table.column_names, ours)
    return {shown: table[OTHER + name] for name, shown in names.items()}


def save_table(table: pa.Table, place: str) -> None:
    with whole(place) as draft:
        pq.write_table(
            table,
            draft,
            compression="snappy",
            use_dictionary=False,
            write_statistics=False,
            write_page_checksum=True,
        )


def save_rows(context: Context, rows: pa.Table, rejects: pa.Table) -> Counts:
    """Leave a part's share of the output and of the rejects."""
    save_table(rows, context.file(ROWS))
    if len(rejects):
        save_table(rejects, context.file(REJECTED))
    return Counts(len(rows), len(rejects))


def load_table(context: Context, part: str, name: str, rows: bool = True) -> pa.Table:
    """Read an earlier part's file, or without `rows` only its columns' names and types."""
    try:
        with open_bytes(context.file(name, part)) as file:
            parquet = pq.ParquetFile(file, page_checksum_verification=True)
            return parquet.read(use_threads=False) if rows else parquet.schema_arrow.empty_table()
    except (ConnectionError, TimeoutError, PermissionError):
        raise
    except (OSError, pa.ArrowException):
        raise Damaged(part) from None
