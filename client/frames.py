"""`versemill.score` for many songs at once, in whichever kind of table they come."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..common.batch.tables.batches import unclashed_names
from ..common.batch.tables.cells import as_text
from ..common.batch.tables.layout import OTHER, SONGS
from ..common.batch.tables.slicing import slices
from ..common.errors import InputError
from ..common.lyrics.features.group import FeatureGroup
from ..common.lyrics.features.registry import COLUMNS
from ..common.lyrics.features.scoring import Options, score_lyrics, score_songs
from ..jobs.score.excerpts import rows_by
from .table_kinds import table_kind
from .texts import fault_in

_BYTES_AT_ONCE = 1 << 20
_LEADING = ("id", "artist", "title")


class _Scores(NamedTuple):
    table: pa.Table
    songs: Any  # each row's song, by position


def score_frame(
    songs: Any, options: Options, groups: Sequence[FeatureGroup], by: str | None
) -> Any:
    """The command's columns: a table's id, artist and title, the features, then its others."""
    frame = table_kind(songs)
    if not SONGS.accepts(frame.names):
        found = ", ".join(map(str, frame.names[:20]))
        raise InputError(f"the frame has no lyrics column (found: {found}): name one `lyrics`")
    given = dict(zip(SONGS.columns(frame.names, "the frame"), frame.columns, strict=True))
    texts, faults = _checked(frame.cells(given.pop("lyrics")), frame.label)
    table = pa.table([pa.array(texts, pa.large_string())], ["lyrics"])
    for name in ("artist", "title") if by else ():
        cells = frame.cells(given[name]) if name in given else [None] * len(texts)
        names = [str(_text(cell)).strip() for cell in cells]
        table = table.append_column(name, pa.array(names, pa.string()))
    scores = _with_faults(_scored(table, options, groups, by), faults)
    if by:
        given = {name: frame.take(cells, scores.songs) for name, cells in given.items()}
    ours = {name: frame.column(scores.table[name]) for name in scores.table.column_names}
    others = unclashed_names(given, [*_LEADING, *map(str.lower, ours), *COLUMNS])
    notes = {"notes": ours.pop("notes")}
    columns = {name: given[name] for name in _LEADING if name in given} | ours
    columns |= {shown: given[OTHER + name] for name, shown in others.items()}
    return frame.result(columns | notes, scores.songs if by else None)


def _checked(
    cells: Iterable[Any], label: Callable[[int], object]
) -> tuple[list[str], Mapping[int, str]]:
    """The texts, and why some of them were emptied. One such song must not fail the others."""
    texts, faults = [], {}
    for place, text in enumerate(map(_text, cells)):
        if not isinstance(text, str):
            raise InputError(f"song {label(place)!r} must be text, not {type(text).__name__}")
        if fault := fault_in(text):
            faults[place] = f"not scored: the song {fault}"
        texts.append("" if fault else text)
    return texts, faults


def _scored(
    songs: pa.Table, options: Options, groups: Sequence[FeatureGroup], by: str | None
) -> _Scores:
    tables, sizes = [], []
    for some in slices([songs], _BYTES_AT_ONCE):
        if by:
            rows = rows_by(by, some["lyrics"], some["artist"], some["title"], options)
            scores = score_songs(rows.lyrics, options, groups)
            columns = dict(zip(scores.column_names, scores.columns, strict=True))
            tables.append(pa.table(rows.names | columns))
            sizes.append(np.bincount(rows.song))
        else:
            texts = some["lyrics"].cast(pa.string()).combine_chunks()
            tables.append(score_lyrics(texts, options, groups))
    places = np.arange(len(songs))
    return _Scores(pa.concat_tables(tables), places.repeat(np.concatenate(sizes)) if by else places)


def _with_faults(scores: _Scores, faults: Mapping[int, str]) -> _Scores:
    if not faults:
        return scores
    table, songs = scores
    notes = list(map(faults.get, songs.tolist(), table["notes"].to_pylist()))
    table = table.take(pa.array(np.arange(len(table)), mask=np.isin(songs, list(faults))))
    place = table.schema.get_field_index("notes")
    return _Scores(table.set_column(place, "notes", pa.array(notes, pa.string())), songs)


def _text(cell: Any) -> object:
    """As in a file, a cell may be missing, a number or a list of lines."""
    if isinstance(cell, str | dict | bytes):
        return cell
    if isinstance(cell, list | tuple | np.ndarray):
        return "\n".join(cell) if all(isinstance(line, str) for line in cell) else cell
    return "" if pd.isna(cell) else as_text(cell)
