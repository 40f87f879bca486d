"""Tells from a file's first rows whether each is one sung line, and how the lines form songs."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...batches import concatenate, good_rows
from ...cells import text_column
from ...column_names import ALBUM, ID, LINE_NUMBER, LINE_TIME, PLACE, STANZA
from ...layout import OTHER, plain
from ...numbers import read_numbers

_SAMPLE_ROWS = 500
_USUAL_LINE, _LONG_LINE = 100, 200  # characters; a song without line breaks has more
_FEWEST_LINES = 3  # in the average song, where no line numbers show that the rows are lines
_LONGEST_TIME = 3_600_000  # an hour, in milliseconds


class LinePlan(NamedTuple):
    keys: list[str]  # the columns that tell songs apart
    number: str | None  # the column by which a song's lines are ordered
    stanza: str | None
    dropped: list[str]  # the columns that describe a line, not its song
    is_scattered: bool  # whether a song's rows may stand anywhere in the file
    fills_down: bool  # whether only a song's first row has its name


def with_plan(tables: Iterator[pa.Table]) -> tuple[LinePlan | None, Iterator[pa.Table]]:
    """One file's plan, if its rows are lines, and all of its tables."""
    first, rows, size = [], 0, 0
    for table in tables:
        first.append(table)
        lyrics = table["lyrics"][: _SAMPLE_ROWS - rows]
        rows, size = rows + len(lyrics), size + (pc.sum(pc.utf8_length(lyrics)).as_py() or 0)
        if (is_large := size > _SAMPLE_ROWS * _LONG_LINE) or rows == _SAMPLE_ROWS:
            break
    plan = None
    if rows > 1 and not is_large:
        sample = concatenate([table[:_SAMPLE_ROWS] for table in first])[:_SAMPLE_ROWS]
        plan = _plan(good_rows(sample), rows < _SAMPLE_ROWS)
    return plan, chain(first, tables)


def song_keys(table: pa.Table, keys: Sequence[str]) -> pa.Array:
    """A text for each row, which is the same for the rows of one song."""
    cells = [column_as_text(table, name).fill_null("") for name in keys or [""]]
    cells = [pc.utf8_trim_whitespace(pc.replace_substring(one, "\u00a0", " ")) for one in cells]
    return pc.binary_join_element_wise(*cells, "\x1f")


def column_as_text(table: pa.Table, name: str) -> Any:
    """A row of JSON may lack any field."""
    cells = table[name].combine_chunks() if name in table.column_names else pa.nulls(len(table))
    return text_column(cells)


def column_as_numbers(table: pa.Table, name: str) -> Any:
    return read_numbers(pa.chunked_array(column_as_text(table, name))).values


def _are_lines(lyrics: Any) -> bool:
    lyrics = pc.utf8_trim_whitespace(lyrics.drop_null())
    lengths = np.asarray(pc.utf8_length(lyrics))
    is_more = np.asarray(pc.match_substring(lyrics, "\n")) | (lengths > _LONG_LINE)
    return len(lyrics) > 1 and is_more.mean() < 0.1 and bool(np.median(lengths) <= _USUAL_LINE)


def _named(sample: pa.Table, names: Sequence[str]) -> list[str]:
    found = {plain(name): name for name in sample.column_names if name.startswith(OTHER)}
    return [found[name] for name in dict.fromkeys(map(plain, names)) if name in found]


def _numeric(sample: pa.Table, names: Sequence[str]) -> str | None:
    columns = _named(sample, names)
    return next((c for c in columns if np.isnan(column_as_numbers(sample, c)).mean() < 0.5), None)


def _plan(sample: pa.Table, is_whole_file: bool) -> LinePlan | None:
    if not _are_lines(sample["lyrics"]):
        return None
    keys, has_line_ids = _keys(sample)
    if not keys:
        return _of_one_song(sample) if is_whole_file else None
    songs, names = song_keys(sample, keys).to_pylist(), column_as_text(sample, keys[0]).to_pylist()
    if fills_down := 2 * names.count(None) > len(names):
        if not names[0] or keys[0] != "title" or len(set(names)) < 3:
            return None
        for row in range(1, len(songs)):
            songs[row] = songs[row] if names[row] else songs[row - 1]
    count, runs = len(set(songs)), 1 + sum(one != other for one, other in pairwise(songs))
    is_adjacent = 2 * runs <= len(songs)
    if number := _numeric(sample, LINE_NUMBER):
        # The first rows of a large shuffled file may each be of another song.
        has_lines = count < len(songs) or not is_whole_file
    else:
        lines = len(set(zip(songs, sample["lyrics"].to_pylist(), strict=True)))
        has_lines = lines >= (_FEWEST_LINES + has_line_ids) * count
        # Rows with ids of their own may well be songs that share a title.
        has_lines &= not has_line_ids or (is_adjacent and count > 1)
        number = _shuffled_order(sample, songs)
    if not has_lines:
        return None
    stanza = next(iter(_named(sample, STANZA)), None)
    others = [name for name in sample.column_names if name.startswith(OTHER)]
    dropped = [n for n in others if n in (number, stanza) or _describes_lines(sample, n, songs)]
    return LinePlan(keys, number, stanza, dropped, bool(number) or not is_adjacent, fills_down)


def _keys(sample: pa.Table) -> tuple[list[str], bool]:
    """The columns that name a song, its title first; and whether the rows' ids are left out."""

    def filled(*names: str) -> list[str]:
        return [name for name in names if column_as_text(sample, name).null_count < len(sample)]

    def count(keys: list[str]) -> int:
        return len(song_keys(sample, keys).unique())

    ids, about = filled("id", *_named(sample, ID)), filled("artist", *_named(sample, ALBUM))
    if not filled("title"):
        shared = [name for name in ids if 2 * count([name]) <= len(sample)]
        return shared and shared + about, False
    keys = ["title", *about]
    # A song's id is the same in the rows that share a title. A line's id is not.
    shared = [name for name in ids if 2 * count([*keys, name]) < count(keys) + len(sample)]
    return keys + shared, bool(ids) and not shared


def _of_one_song(sample: pa.Table) -> LinePlan | None:
    """Lines with their times and no song's name, as a transcription has them."""
    if not (time := _numeric(sample, LINE_TIME)) or len(sample) < _FEWEST_LINES:
        return None
    times = column_as_numbers(sample, time)
    if not ((np.diff(times) >= 0).all() and times[0] < times[-1] < _LONGEST_TIME):
        return None
    others = [name for name in sample.column_names if name.startswith(OTHER)]
    dropped = [name for name in others if _describes_lines(sample, name, [""] * len(sample))]
    return LinePlan([], None, None, dropped, is_scattered=False, fills_down=False)


def _shuffled_order(sample: pa.Table, songs: list[str]) -> str | None:
    """A column such as `time`, if it shows that the rows are not in the order they are sung."""
    if not (column := _numeric(sample, [*LINE_TIME, *PLACE])):
        return None
    last, back = dict[str, float](), 0
    for song, value in zip(songs, column_as_numbers(sample, column), strict=True):
        back += value < last.get(song, -np.inf)
        last[song] = value
    return column if 5 * back > len(songs) - len(last) else None


def _describes_lines(sample: pa.Table, column: str, songs: list[str]) -> bool:
    """Whether it differs within most songs."""
    values = dict[str, list[str]]()
    for song, cell in zip(songs, column_as_text(sample, column).to_pylist(), strict=True):
        if cell is not None:
            values.setdefault(song, []).append(cell)
    differs = [len(set(cells)) > 1 for cells in values.values() if len(cells) > 1]
    return 2 * sum(differs) > len(differs)
