"""CSV and its kin. Arrow reads the well-formed rows; `csv_repair` takes the others."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from ..batches import FILE, LINE, REASON, TEXT, concatenate
from ..formulas import is_our_header, unguard
from ..layout import Layout, NoTableError
from .csv_quotes import strict_cells
from .csv_repair import Repairer, TextBuffer
from .headers import Header, RowCells, find_header
from .rows import Broken
from .streams import LONGEST_ROW, UNDECODED, whole_lines

SEPARATORS = ",\t;|"
SEPARATOR = b"separator"  # in a table's metadata
_BLOCK = 1 << 20  # characters
_SAMPLE_LINES, _SAMPLE_RECORDS, _LONGEST_SAMPLED = 2000, 250, 100_000
_NO_SEPARATOR = "\x1f"


def sample_lines(text: IO[str]) -> list[str]:
    lines = text.read(2 * _BLOCK).removeprefix("\ufeff").split("\n", _SAMPLE_LINES)
    return [line[:_LONGEST_SAMPLED] + "\n" for line in lines[:_SAMPLE_LINES]]


def header_in(lines: list[str], layout: Layout) -> Header | None:
    used = [one for one in SEPARATORS if one == "," or any(one in line for line in lines)]
    return find_header({one: dict(_records(lines, one)) for one in used}, layout)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, RowCells]]:
    """By their first line. Where the quotes make no sense, a line is taken by itself."""
    start = found = 0
    while start < len(lines) and found < _SAMPLE_RECORDS:
        cells = strict_cells(islice(lines, start, None), separator)
        size = 1 + sum(cell.count("\n") for cell in cells or ())
        cells = [cell.strip() for cell in cells or lines[start].split(separator)]
        if any(cells):
            yield start, cells
            found += 1
        start += size


def read_delimited(text: IO[str], head: list[str], layout: Layout, name: str) -> Iterator[pa.Table]:
    """`head` is the file's `sample_lines`."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    if (header := header_in(head, layout)) is None:
        raise NoTableError(f"{name} is empty: give a file with a header and rows")
    cells = [UNDECODED.sub("\ufffd", cell) for cell in header.cells]
    is_ours = header.line == 0 and is_our_header(head[0], cells)
    columns = layout.columns(unguard(pa.array(cells)).to_pylist() if is_ours else cells, name)
    # In a table of one column, a comma is part of the text.
    separator = header.separator if len(cells) > 1 else _NO_SEPARATOR
    buffer = TextBuffer(whole_lines(text, _BLOCK))
    header_end = header.line + 1 + sum(cell.count("\n") for cell in cells)
    buffer.take(sum(map(len, islice(buffer.lines(), header_end))))
    repairer = Repairer(buffer, header, separator, header.separator + " " in head[header.line])
    reason = f"above the header in line {header.line + 1}"
    rejects = [Broken(line + 1, reason, head[line].rstrip("\n")) for line in header.rows_above()]
    run = _well_formed(separator, len(cells))
    while (has_rows := buffer.refill()) or rejects:
        first_line, pieces, end = buffer.line, ["\n"] * (not has_rows), len(buffer.text)
        while buffer.position < end:
            found = run.match(buffer.text, buffer.position, end)
            assert found  # It may match nothing.
            # What follows the last row may show that a stray quote cut it short.
            pieces.append(
                buffer.take(found.start(1) - buffer.position if found[1] else len(found[0]))
            )
            piece, broken = repairer.next_row()
            pieces.append(piece)
            rejects += filter(None, [broken])
        table = _parse("".join(pieces), first_line, separator, cells, columns, is_ours)
        if rejects:
            broken_rows = pa.Table.from_pylist([row.record() for row in rejects])
            table, rejects = concatenate([table, broken_rows]).sort_by(LINE), []
        table = table.append_column(FILE, pa.repeat(name, len(table)))
        yield table.replace_schema_metadata({SEPARATOR: separator})


def _well_formed(separator: str, width: int) -> re.Pattern[str]:
    """A run of rows that follow RFC 4180, the last of them as group 1.

    Arrow does not check quotes: it would let one that is left open swallow the next rows.
    """
    sep, quoted = re.escape(separator), '[^"\ud800-\udfff]*+'
    cell = f'(?:"{quoted}(?:""{quoted})*"|(?! *")[^{sep}\n\ud800-\udfff]*+)'
    return re.compile(f"(?:\n|(?!```)({cell}(?:{sep}{cell}){{{width - 1}}}\n))*")


def _parse(
    text: str,
    first_line: int,
    separator: str,
    header: Sequence[str],
    names: list[str],
    is_ours: bool,
) -> pa.Table:
    content = text.encode()
    table = arrow_csv.read_csv(
        pa.BufferReader(content),
        arrow_csv.ReadOptions(column_names=names, block_size=len(content) + 1, use_threads=False),
        arrow_csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    sizes = 1 + sum(np.asarray(pc.count_substring(column, "\n")) for column in table.columns)
    columns = [pc.utf8_trim_whitespace(column) for column in table.columns]
    is_empty = [pc.equal(column, "") for column in columns]
    # Files that were joined end to end repeat their header.
    is_header = map(pc.equal, [pc.utf8_ltrim(columns[0], "\ufeff"), *columns[1:]], header)
    is_row = pc.invert(pc.or_(reduce(pc.and_, is_empty), reduce(pc.and_, is_header)))
    cells = {
        name: pc.if_else(empty, None, unguard(column) if is_ours else column)
        for name, column, empty in zip(names, columns, is_empty, strict=True)
    }
    nothing = pa.nulls(len(table), pa.string())
    lines = first_line + np.cumsum(sizes) - sizes
    return pa.table(cells | {LINE: lines, REASON: nothing, TEXT: nothing}).filter(is_row)
