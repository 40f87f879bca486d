"""The columns of `score --detail`, as Arrow lists, from any format."""

import json
from typing import Any

import numpy as np
import pyarrow as pa

from ....common.grouping.cells import Cells
from ....common.lyrics.rhyme.display.marking import LINKS

_TEXTS = pa.list_(pa.string())
_SECTIONS = pa.list_(pa.struct({"kind": "string", "line": "int32"}))
_DAMAGE = (ValueError, TypeError, OverflowError, RecursionError, pa.ArrowException)


class Detail:
    """Of a batch of songs. A column that is missing, and a cell that is damaged, are empty."""

    def __init__(self, cells: Cells) -> None:
        self._cells, self.damaged = cells, np.zeros(len(cells.rows), np.bool_)
        self.lines, self.links = self._texts("text_lines"), self._lists("rhyme_links", LINKS)
        self.scheme = self._lists("scheme", pa.list_(pa.int32()))
        self.structure = self._lists("structure", _SECTIONS)
        of_lyrics = self.damaged.copy()  # They can be shown without the tokens.
        self.tokens, self.damaged = self._texts("tokens"), of_lyrics

    def __len__(self) -> int:
        return len(self.damaged)

    def _texts(self, name: str) -> pa.ListArray:
        lists = self._lists(name, _TEXTS)
        return pa.ListArray.from_arrays(lists.offsets, lists.values.fill_null(""))

    def _lists(self, name: str, kind: pa.DataType) -> pa.ListArray:
        if (column := self._cells.find(name)) is None:
            column = pa.chunked_array([pa.nulls(len(self), kind)])
        try:
            lists = column.cast(kind).combine_chunks()
        except _DAMAGE:  # Formats without lists have them as JSON.
            cells = enumerate(column.to_pylist())
            lists = pa.concat_arrays([self._parsed(row, cell, kind) for row, cell in cells])
        return lists.fill_null(pa.scalar([], kind))

    def _parsed(self, row: int, cell: Any, kind: pa.DataType) -> pa.ListArray:
        try:
            return pa.array([json.loads(cell or "null") if isinstance(cell, str) else cell], kind)
        except _DAMAGE:  # A spreadsheet may have cut it short.
            self.damaged[row] = True
            return pa.nulls(1, kind)
