"""Reads the few columns of the scores that the page needs."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...common.batch.job.job import Context
from ...common.batch.tables.batches import good_rows, rejects_of
from ...common.batch.tables.cells import text_column
from ...common.batch.tables.numbers import read_numbers
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.stages.chunks import selected_rows, with_ids
from ...common.errors import InputError
from ...common.runtime.arrays import Array
from .spec import SCORES, ReportSpec

_DATES = "year release_year release_date released date album_release_date".split()
_YEAR = r"(?:^|\D)(?P<year>1[5-9]\d\d|20\d\d)(?:\D|\d{4}$|$)"
_LONGEST_NAME = 150


class Songs(NamedTuple):
    frame: pd.DataFrame
    notes: Counter[str]
    unreadable: list[pa.Table]
    has_detail: bool


def score_tables(spec: ReportSpec, sources: list[Source], context: Context) -> Iterator[pa.Table]:
    for table in selected_rows(spec, sources):
        context.check_cancelled()
        yield with_ids(table, len(sources) > 1)


def read_songs(spec: ReportSpec, sources: list[Source], context: Context) -> Songs:
    parts, notes, unreadable, has_detail = [], Counter[str](), [], False
    for table in score_tables(spec, sources, context):
        if len(rows := good_rows(table)) < len(table):
            unreadable.append(rejects_of(table))
        if not len(rows):
            continue
        columns = {
            name: pc.utf8_slice_codeunits(rows[name].fill_null(""), 0, _LONGEST_NAME)
            for name in ("id", "artist", "title", "language")
        }
        columns |= {name: _numbers(rows, name, spec) for name in SCORES.numbers}
        parts.append(pa.table(columns | {"year": _years(rows, spec)}))
        for counted in pc.list_flatten(pc.split_pattern(rows["notes"], "; ")).value_counts():
            notes[counted["values"].as_py()[:_LONGEST_NAME]] += counted["counts"].as_py()
        has_detail |= bool(spec.layout().column_for("text_lines", rows.column_names))
        if len(parts) % 20 == 0:
            context.report(f"{sum(map(len, parts)):,} songs read")
    if not parts:
        raise InputError("the scores have no usable rows")
    del notes[""]
    frame = pa.concat_tables(parts).to_pandas()
    longer = (1 - frame.pop("one_syllable_rhymes")).fillna(0)
    frame["multi_syllable"] = 100 * frame.pop("rhymes_per_syllable") * longer
    return Songs(frame, notes, unreadable, has_detail)


def _numbers(rows: pa.Table, name: str, spec: ReportSpec) -> Array:
    if not (found := spec.layout().column_for(name, rows.column_names)):
        raise InputError(f"the scores have no {name} column: give what `versemill score` wrote")
    if pa.types.is_floating(rows[found].type):
        return np.where(np.isfinite(values := np.asarray(rows[found], float)), values, np.nan)
    return read_numbers(pa.chunked_array([text_column(rows[found])])).values


def _years(rows: pa.Table, spec: ReportSpec) -> Array:
    """From any spelling of a date that has four digits for the year."""
    columns = (spec.layout().column_for(name, rows.column_names) for name in _DATES)
    if not (found := next(filter(None, columns), None)):
        return np.full(len(rows), np.nan)
    years = pc.extract_regex(text_column(rows[found]), _YEAR)
    return np.asarray(pc.struct_field(years, "year").cast(pa.float64()))
