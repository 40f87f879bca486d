"""Writes streams of tables as Parquet, CSV, JSON Lines or Excel."""

import gzip
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq

from ...job.provenance import PROVENANCE_KEY, provenance_text
from ..cells import is_text, json_bytes, text_column
from ..formulas import guard
from ..slicing import slices
from .excel_limits import EXCEL

_ROW_GROUP_BYTES = 16 << 20
_TEXT_BYTES = 1 << 20  # As Python objects, nested cells take ten times their size.
Footer = Callable[[], dict[str, str]]
_SEPARATORS = {".csv": ",", ".tsv": "\t"}


def write_tables(
    tables: Iterable[pa.Table], schema: pa.Schema, path: Path, ending: str, footer: Footer = dict
) -> None:
    """`footer` gives a Parquet file's metadata, once the rows are written."""
    if ending == ".parquet":
        _write_parquet(tables, schema, path, footer)
    elif ending == EXCEL:
        from .xlsx import write_xlsx

        write_xlsx(slices(tables, _TEXT_BYTES), schema, path)
    else:
        with path.open("wb") as file:
            write_piece(tables, schema, file, ending, is_first=True)


def write_piece(
    tables: Iterable[pa.Table], schema: pa.Schema, raw: IO[bytes], ending: str, is_first: bool
) -> None:
    """A Parquet file of a folder, or text that may follow other pieces, also as a gzip member."""
    if ending == ".parquet":
        _write_parquet(tables, schema, raw, dict)
        return
    tables = slices(tables, _TEXT_BYTES)
    # With no name or time in its header, the same rows give the same bytes.
    packed = ending.endswith(".gz") and gzip.GzipFile("", "wb", 4, raw, mtime=0)
    with packed or nullcontext(raw) as file:
        if separator := _SEPARATORS.get(ending.removesuffix(".gz")):
            _write_csv(tables, schema, file, separator, is_first)
        else:
            for table in tables:
                file.write(b"".join([json_bytes(row) + b"\n" for row in table.to_pylist()]))


def _write_parquet(
    tables: Iterable[pa.Table], schema: pa.Schema, path: Path | IO[bytes], footer: Footer
) -> None:
    texts = [field.name for field in schema if is_text(field.type)]
    if provenance := provenance_text():
        schema = schema.with_metadata(
            (schema.metadata or {}) | {PROVENANCE_KEY.encode(): provenance}
        )
    with pq.ParquetWriter(path, schema, use_dictionary=texts) as writer:
        held, size = list[pa.Table](), 0
        for table in tables:
            held.append(table)
            if (size := size + table.nbytes) >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(held))
                held, size = [], 0
        if held:
            writer.write_table(pa.concat_tables(held))
        writer.add_key_value_metadata(footer())


def _write_csv(
    tables: Iterable[pa.Table], schema: pa.Schema, file: Any, separator: str, has_header: bool
) -> None:
    names = guard(pa.array(schema.names, pa.string())).to_pylist()

    def write(table: pa.Table, header: bool) -> None:
        columns = [
            column if pa.types.is_primitive(column.type) or pa.types.is_decimal(column.type)
            else guard(text_column(column))
            for column in table.columns
        ]  # fmt: skip
        options = arrow_csv.WriteOptions(include_header=header, delimiter=separator)
        arrow_csv.write_csv(pa.table(columns, names), file, options)

    if has_header:
        write(schema.empty_table(), header=True)
    for table in tables:
        write(table, header=False)
