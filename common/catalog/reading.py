"""Reads any source as a stream of Arrow tables, in which every row is either kept or rejected."""

import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import IO, Any
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..errors import InputError
from ..storage.places import open_bytes
from .batches import FILE, KEPT_OF_REJECTED, LINE, NUMBER, REASON, TEXT, concatenate
from .cells import as_text, text_column, to_column
from .delimited import read_delimited
from .json_files import read_json, read_json_lines
from .json_stream import DECODER
from .layout import MOST_COLUMNS, OTHER, Layout, NoTableError, parquet_header
from .opening import UNDECODED, bounded_lines, detect_encoding, open_text
from .rows import Broken, Row
from .song_files import read_song_file
from .sources import Source

_BATCH_CHARACTERS = 1_000_000
_DAMAGE = (
    OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowInvalid, ParseError,
)  # fmt: skip

Rows = Iterator[Row | Broken]
_TEXT_READERS: dict[str, Callable[[IO[str], Layout, Source], Rows]] = {
    ending: reader
    for endings, reader in {
        (".csv", ".tsv", ".tab"): lambda text, layout, source: read_delimited(
            bounded_lines(text), layout, source.name
        ),
        (".json",): lambda text, layout, source: read_json(text, layout, source.name),
        (".jsonl", ".ndjson"): lambda text, layout, source: read_json_lines(
            text, layout, source.name
        ),
        (".txt", ".lrc"): read_song_file,
    }.items()
    for ending in endings
}


def read_sources(
    sources: list[Source], layout: Layout, encoding: str | None
) -> Generator[pa.Table]:
    """Tables with the columns of `batches`, a text column per role, and the other columns."""
    for is_parquet, group in groupby(sources, lambda source: source.endings[0] == ".parquet"):
        tables: Iterator[pa.Table]
        if is_parquet:
            tables = (table for source in group for table in _parquet_tables(source, layout))
        else:
            rows = (row for source in group for row in _numbered_rows(source, layout, encoding))
            tables = _tables(rows, layout)
        for table in tables:
            yield _with_plain_names(_within_limits(table, layout))


def _unreadable(source: Source, error: Exception) -> Exception:
    source.check_unchanged()
    if isinstance(error, ConnectionError | TimeoutError):
        return error
    reason = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".")
    return InputError(f"cannot read {source.name}: {reason}. Check that it is whole and readable")


def _source_rows(source: Source, layout: Layout, encoding: str | None) -> Rows:
    ending = source.endings[0]
    if ending == ".xlsx":
        from .workbooks import read_workbook

        yield from read_workbook(source, layout)
        return
    encoding = encoding or detect_encoding(source)
    if ending in (".json", ".jsonl", ".ndjson"):
        with open_text(source, encoding) as text:
            ending = _json_kind(text) or ending
    with open_text(source, encoding) as text:
        yield from _TEXT_READERS[ending](text, layout, source)


def _json_kind(text: IO[str]) -> str | None:
    """JSON and JSON Lines are often saved under each other's ending."""
    first, second = [*islice(filter(str.strip, bounded_lines(text)), 2), "", ""][:2]
    if first.lstrip().startswith("[") or first.strip() == "{":
        return ".json"
    with suppress(ValueError, RecursionError):
        if second.startswith("{") and isinstance(DECODER.decode(first), dict):
            return ".jsonl"
    return None


def _numbered_rows(
    source: Source, layout: Layout, encoding: str | None
) -> Iterator[tuple[str, int, Row | Broken]]:
    try:
        if source.size == 0 and source.endings[0] not in (".txt", ".lrc"):
            raise NoTableError(f"{source.name} is empty: give a file with a header and rows")
        for number, row in enumerate(_source_rows(source, layout, encoding), 1):
            yield source.name, number, row
    except NoTableError as error:
        if source.named:
            raise
        yield source.name, 1, Broken(1, str(error), "")
    except _DAMAGE as error:
        raise _unreadable(source, error) from None


def _tables(rows: Iterator[tuple[str, int, Row | Broken]], layout: Layout) -> Iterator[pa.Table]:
    records: list[dict[str, Any]] = []
    size = 0
    for name, number, row in rows:
        record = _record(row, layout) | {FILE: name, LINE: row.line, NUMBER: number}
        records.append(record)
        size += sum(len(cell) for cell in record.values() if type(cell) is str)
        if len(records) == layout.batch_rows or size > _BATCH_CHARACTERS:
            yield _table(records, layout)
            records, size = [], 0
    if records:
        yield _table(records, layout)


def _record(row: Row | Broken, layout: Layout) -> dict[str, Any]:
    if isinstance(row, Broken):
        return _rejected(row.reason, row.text)
    record = dict(zip(row.columns, row.cells, strict=True))
    for role in layout.roles:
        cell = record.get(role)
        if isinstance(cell, list) and all(isinstance(item, str) for item in cell):
            cell = ("\n" if role == "lyrics" else ", ").join(cell)
        elif isinstance(cell, list | dict) and role in layout.required:
            return _rejected(f"{role} is not text", as_text(cell) or "")
        record[role] = as_text(cell)
    return record


def _rejected(reason: str, text: str) -> dict[str, Any]:
    return {REASON: reason, TEXT: UNDECODED.sub("\ufffd", text[:KEPT_OF_REJECTED])}


def _table(records: list[dict[str, Any]], layout: Layout) -> pa.Table:
    names = dict.fromkeys([*layout.roles, REASON, TEXT, *(name for row in records for name in row)])
    if len(names) > 2 * MOST_COLUMNS:
        raise InputError(f"{records[0][FILE]} has more than the limit of {MOST_COLUMNS:,} columns")
    try:
        table = pa.table({name: to_column([row.get(name) for row in records]) for name in names})
    except UnicodeEncodeError:
        return _table(list(map(_decoded_or_rejected, records)), layout)
    for name in (*layout.roles, REASON, TEXT):
        table = _replaced(table, name, table[name].cast(pa.string()))
    return table


def _decoded_or_rejected(record: dict[str, Any]) -> dict[str, Any]:
    texts = [cell for name, cell in record.items() if isinstance(cell, str) and name != FILE]
    if not UNDECODED.search("".join([*record, *texts])):
        return record
    reason = "bytes that do not fit the file's encoding: name it with --encoding"
    return _rejected(reason, ",".join(texts)) | {
        name: record[name] for name in (FILE, LINE, NUMBER)
    }


def _replaced(table: pa.Table, name: str, column: Any) -> pa.Table:
    return table.set_column(table.schema.get_field_index(name), name, column)


def _parquet_tables(source: Source, layout: Layout) -> Iterator[pa.Table]:
    try:
        if source.size == 0:
            raise NoTableError(f"{source.name} is empty: give a file with rows")
        with open_bytes(source.place) as file:
            parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            header = parquet_header(parquet.schema_arrow.names)
            names, first = layout.columns(header, source.name), 1
            for batch in parquet.iter_batches(layout.batch_rows, columns=header, use_threads=False):
                yield _from_arrow(
                    dict(zip(names, batch.columns, strict=True)), layout, source, first
                )
                first += len(batch)
    except NoTableError as error:
        if source.named:
            raise
        yield from _tables(iter([(source.name, 1, Broken(1, str(error), ""))]), layout)
    except _DAMAGE as error:
        raise _unreadable(source, error) from None


def _from_arrow(columns: dict[str, Any], layout: Layout, source: Source, first: int) -> pa.Table:
    columns = {
        name: column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
        for name, column in columns.items()
    }
    roles = [name for name in columns if not name.startswith(OTHER)]
    numbers = range(first, first + len(columns[roles[0]]))
    if any(pa.types.is_nested(columns[role].type) for role in roles):
        cells = zip(*(columns[role].to_pylist() for role in roles), strict=True)
        rows = ((source.name, n, Row(n, roles, row)) for n, row in zip(numbers, cells, strict=True))
        table = concatenate(list(_tables(rows, layout)))
    else:
        nothing = pa.nulls(len(numbers), pa.string())
        texts = {
            name: text_column(columns.get(name, nothing)) for name in (*layout.roles, REASON, TEXT)
        }
        counted = np.arange(numbers.start, numbers.stop)
        place = {FILE: pa.repeat(source.name, len(numbers)), LINE: counted, NUMBER: counted}
        table = pa.table(texts | place)
    for name in columns:
        if name not in roles:
            table = table.append_column(name, columns[name])
    return table


def _within_limits(table: pa.Table, layout: Layout) -> pa.Table:
    for role in layout.roles:
        cells = table[role]
        if (pc.max(pc.binary_length(cells)).as_py() or 0) > layout.longest:
            too_long = pc.fill_null(pc.greater(pc.utf8_length(cells), layout.longest), False)
            reason = f"{role} longer than the limit of {layout.longest:,} characters"
            start = pc.utf8_slice_codeunits(cells, 0, KEPT_OF_REJECTED)
            table = _replaced(table, REASON, pc.if_else(too_long, reason, table[REASON]))
            table = _replaced(table, TEXT, pc.if_else(too_long, start, table[TEXT]))
            table = _replaced(table, role, pc.if_else(too_long, None, cells))
    return table


def _with_plain_names(table: pa.Table) -> pa.Table:
    """A name is the same name with macOS's separate accents or a web page's no-break spaces."""
    for role in {"artist", "title"} & set(table.column_names):
        names = [
            name and unicodedata.normalize("NFC", name).replace("\u00a0", " ").strip()
            for name in table[role].to_pylist()
        ]
        table = _replaced(table, role, pa.array(names, pa.string()))
    return table
