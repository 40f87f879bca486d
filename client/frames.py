"""`versemill.score` for many songs at once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..common.batch.tables.batches import unclashed_names
from ..common.batch.tables.cells import as_text
from ..common.batch.tables.layout import OTHER, SONGS
from ..common.batch.tables.slicing import slices
from ..common.errors import InputError
from ..common.lyrics.features.columns import DETAIL
from ..common.lyrics.features.scoring import Options, score_lyrics
from ..jobs.score.arrow_columns import to_table

_BYTES_AT_ONCE = 1 << 20
_LEADING = ("id", "artist", "title")


def score_frame(songs: Any, checked: Callable[[object, str], str], options: Options) -> Any:
    """The command's columns: a frame's id, artist and title, the features, then its others."""
    frame = _as_frame(songs)
    if not SONGS.accepts(list(frame.columns)):
        found = ", ".join(map(str, frame.columns[:20]))
        raise InputError(f"the frame has no lyrics column (found: {found}): name one `lyrics`")
    given = {
        name: frame.iloc[:, position].array
        for position, name in enumerate(SONGS.columns(list(frame.columns), "the frame"))
    }
    cells = zip(frame.index, given.pop("lyrics"), strict=True)
    texts = pa.array(
        [checked(_text(cell), f"song {row!r}") for row, cell in cells], pa.large_string()
    )
    scores = pa.concat_tables(
        to_table(score_lyrics(some[0].to_pylist(), options))
        for some in slices([pa.table([texts], ["lyrics"])], _BYTES_AT_ONCE)
    ).to_pandas()
    others = unclashed_names(given, [*_LEADING, *scores.columns, *DETAIL])
    columns = {name: given[name] for name in _LEADING if name in given}
    columns |= {name: scores[name].array for name in scores.columns.drop("notes")}
    columns |= {shown: given[OTHER + name] for name, shown in others.items()}
    return pd.DataFrame(columns | {"notes": scores["notes"].array}, index=frame.index)


def _as_frame(songs: Any) -> Any:
    if isinstance(songs, pd.DataFrame):
        return songs
    if hasattr(songs, "columns"):  # Iterating over another library's table gives its columns.
        raise InputError("give a pandas frame: convert this table with its to_pandas()")
    if isinstance(songs, bytes | Mapping) or not isinstance(songs, Iterable):
        raise InputError(
            f"give a song's text, a list of songs or a frame, not {type(songs).__name__}"
        )
    series = songs if isinstance(songs, pd.Series) else pd.Series(list(songs), dtype=object)
    return series.to_frame("lyrics")


def _text(cell: Any) -> object:
    """As in a file, a cell may be missing, a number or a list of lines."""
    if isinstance(cell, list | tuple | np.ndarray):
        return "\n".join(cell) if all(isinstance(line, str) for line in cell) else cell
    return cell if isinstance(cell, dict | bytes) else "" if pd.isna(cell) else as_text(cell)
