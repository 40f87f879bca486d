"""Reads the scores once, and keeps only each song's labels in memory."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...common.batch.job.job import Context
from ...common.batch.tables.batches import good_rows, rejects_of
from ...common.batch.tables.layout import OTHER, plain
from ...common.batch.tables.readers.selection import read_selected
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.stages.chunks import with_ids
from ...common.duplicates.fingerprints import fingerprints
from ...common.errors import InputError
from ...common.grouping.cells import DATES, GENRES, Cells
from ...common.runtime.arrays import Array
from .figures import Figures
from .measures import MEASURES
from .spec import ReportSpec
from .threads import Threads

_MOST_LANGUAGES, _LONGEST_NOTE = 200, 150
_MARKS = ["rhyme_links", "scheme", "structure", "stress"]  # The first pass needs none of them.
_EXPECTED = ["rhyme_above_chance", "text_type", "text_lines", "rhyme_links"]


class Songs(NamedTuple):
    """A "song" is a row, which after `score --by` is a section or one performer's verses."""

    frame: pd.DataFrame
    figures: Figures
    folder: Path  # where the fingerprints wait, which would fill the memory
    unit: str  # song, section or performer
    lacking: list[str]  # those of `_EXPECTED` that some file does not have
    notes: Counter[str]
    unreadable: list[pa.Table]

    def values(self, measure: str) -> Array:
        return self.figures.values(measure)

    def has_lyrics(self) -> bool:
        return bool(self.frame.characters.any())

    def fingerprints(self) -> Iterator[tuple[int, pa.Table]]:
        """Of the songs whose files have their words, in order: a first row, and a row per song."""
        for file in sorted(self.folder.glob("*.phrases"), key=lambda file: int(file.stem)):
            yield int(file.stem), pa.ipc.open_stream(file.read_bytes()).read_all()


def score_tables(
    spec: ReportSpec, sources: list[Source], context: Context, unused: Sequence[str] = ("stress",)
) -> Iterator[pa.Table]:
    """The `unused` columns may be left empty, unless an option names them."""
    named = plain([spec.column, spec.where, spec.by, spec.feature, spec.adjust])
    layout = replace(spec.input_layout(), unused=[one for one in unused if plain(one) not in named])
    for table in read_selected(sources, layout, spec.encoding, spec.where, spec.row_limit):
        context.check_cancelled()
        yield with_ids(table, len(sources) > 1)


def read_songs(
    spec: ReportSpec, sources: list[Source], context: Context, folder: Path, threads: Threads
) -> Songs:
    parts, unreadable, count = list[pa.Table](), list[pa.Table](), 0
    notes, units, lacking, names = Counter[str](), set[str](), set[str](), dict[str, str]()
    figures = Figures(folder, sources, spec.features())
    for table in score_tables(spec, sources, context, _MARKS):
        if len(rows := good_rows(table)) < len(table):
            unreadable.append(rejects_of(table))
        if not len(rows):
            continue
        cells = Cells(rows)
        parts.append(_labels(cells, spec))
        threads.start(_store_fingerprints, cells, folder, count)
        figures.add(cells)
        count += len(rows)
        units.add(cells.unit())
        names |= cells.names
        lacking |= {name for name in _EXPECTED if cells.find(name) is None}
        for counted in pc.list_flatten(pc.split_pattern(rows["notes"], "; ")).value_counts():
            notes[counted["values"].as_py()[:_LONGEST_NOTE]] += counted["counts"].as_py()
        if len(parts) % 20 == 0:
            context.report(f"{count:,} songs read")
    if not parts:
        conditions = " and ".join(spec.where)
        raise InputError(f"the scores have no usable rows{conditions and f' with {conditions}'}")
    if len(units) > 1:
        raise InputError(f"the scores mix rows by {' and by '.join(sorted(units))}: give one kind")
    del notes[""]
    frame = pa.concat_tables(parts).to_pandas()
    _check_columns(frame, spec, names)
    figures.finish()
    threads.finish()
    if "rhyme_density" not in figures.measures:  # Then no rhymes were asked for.
        lacking.discard("rhyme_above_chance")
    lacks = [name for name in _EXPECTED if name in lacking]
    return Songs(frame, figures, folder, units.pop(), lacks, notes, unreadable)


def _labels(cells: Cells, spec: ReportSpec) -> pa.Table:
    names = ("id", "artist", "title", "language", "text_type", "metre", "section", "performer")
    columns = {name: cells.text(name) for name in names}
    columns |= {f"adjust {name}": cells.text(name) for name in spec.controls()}
    return pa.table(
        columns
        | {
            "year": cells.years(),
            "notes": cells.text("notes").dictionary_encode(),
            "genre": cells.text(*GENRES),
            "by": cells.text(*filter(None, [spec.by])),
            "characters": pc.utf8_length(cells.joined("text_lines")),
        }
    )


def _store_fingerprints(cells: Cells, folder: Path, first: int) -> None:
    if cells.find("tokens") is not None:
        found = fingerprints(cells.joined("tokens"))
        with pa.ipc.new_stream(str(folder / f"{first}.phrases"), found.schema) as file:
            file.write_table(found)


def _check_columns(frame: pd.DataFrame, spec: ReportSpec, names: dict[str, str]) -> None:
    if frame.language.nunique() > _MOST_LANGUAGES:
        raise InputError(f"the scores name over {_MOST_LANGUAGES} languages: check that column")
    named = [("--by", spec.by), *(("--adjust", name) for name in spec.controls())]
    needs_years = f"needs years, in a column named {' or '.join(DATES[:3])}"
    for option, column in named:
        if not column or plain(column) in names:
            continue
        if plain(column) not in ("decade", "year"):
            shown = (name.removeprefix(OTHER) for name in names.values())
            found = ", ".join(name for name in shown if name not in MEASURES)
            raise InputError(f"{option} {column}: the scores have no such column (found: {found})")
        if frame.year.isna().all():
            raise InputError(f"{option} {column} {needs_years}")
    if spec.vocabulary and "tokens" not in names:
        raise InputError("--vocabulary needs the songs' words: score them with --detail")
    if spec.trends and frame.year.isna().all():
        raise InputError(f"--trends {needs_years}")
