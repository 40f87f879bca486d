"""Lets Arrow parse JSON Lines in which every line is a flat object with the same fields."""

from contextlib import suppress
from io import BytesIO
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json as arrow_json

from ...batches import FILE, LINE, REASON, TEXT
from ...cells import EXACT_AS_FLOAT
from ...layout import Layout
from ..limits import LONGEST_ROW
from .records import is_plain
from .stream import DECODER


def parse_regular(content: bytes, first_line: int, layout: Layout, name: str) -> pa.Table | None:
    """The table that reading line by line would give, or None where that is in doubt."""
    if not content.startswith(b"{") or len(content) > LONGEST_ROW:
        return None
    if b"\r" in content and content.count(b"\r") != content.count(b"\r\n"):
        return None
    bounds = np.cumsum(np.fromiter(chain([0], map(len, BytesIO(content))), np.int64))
    if (np.frombuffer(content, np.uint8)[bounds[:-1]] != ord("{")).any():
        return None

    def record(line: int) -> dict[str, object]:
        return dict(DECODER.decode(content[bounds[line] : bounds[line + 1]].decode()))

    with suppress(ValueError, RecursionError, pa.ArrowException):
        fields = list(first := record(0))
        if not (is_plain(first) and layout.accepts(fields)):
            return None
        table = _parsed(content, [field for field in fields if isinstance(first[field], str)])
        if len(table) != len(bounds) - 1 or set(table.column_names) != set(fields):
            return None
        columns = dict(zip(layout.columns(fields, name), table.select(fields).columns, strict=True))
        if not all(_is_exact(cells, role in layout.roles) for role, cells in columns.items()):
            return None
        # Arrow does not tell a null from a missing field, which could give another field the role.
        for cells in (columns[role] for role in layout.roles if role in columns):
            for line in pc.indices_nonzero(cells.is_null()).to_pylist() if cells.null_count else ():
                if list(record(line)) != fields:
                    return None
        nothing, lines = pa.nulls(len(table)), first_line + np.arange(len(table))
        places = {LINE: lines, FILE: pa.repeat(name, len(table)), REASON: nothing, TEXT: nothing}
        return pa.table({column: _without_blanks(one) for column, one in columns.items()} | places)
    return None


def _parsed(content: bytes, texts: list[str]) -> pa.Table:
    """The fields of `texts` stay text, where Arrow would take some for times."""
    table = arrow_json.read_json(
        pa.BufferReader(content),
        arrow_json.ReadOptions(use_threads=False, block_size=len(content) + 1),
        arrow_json.ParseOptions(pa.schema(dict.fromkeys(texts, pa.string()))),
    )
    table.validate(full=True)  # The parser lets bytes through that are not UTF-8.
    return table


def _is_exact(cells: pa.ChunkedArray, is_role: bool) -> bool:
    if cells.type in (pa.string(), pa.null()):
        return True
    if cells.type == pa.int64() or (cells.type == pa.float64() and not is_role):
        return bool(pc.all(pc.less(pc.abs(cells.cast("float64")), float(EXACT_AS_FLOAT))).as_py())
    return bool(cells.type == pa.bool_() and not is_role)


def _without_blanks(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if cells.type == pa.string() and pc.any(is_blank := pc.equal(cells, "")).as_py():
        return pc.if_else(is_blank, None, cells)
    return cells
