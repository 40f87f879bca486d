"""How many plays a row stands for, where no column of a known name says so."""

import re

import numpy as np
import pyarrow as pa

from ....common.batch.tables.batches import FILE, good_rows, other_columns
from ....common.batch.tables.cells import text_column
from ....common.batch.tables.numbers import read_numbers
from ....common.errors import InputError
from ....common.runtime.arrays import Array

SHORTEST_PLAY = 30_000  # milliseconds
ONE_EACH = "Without a column of counts, each row is one play: {names}."
_HEADER_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_COUNTING = re.compile(r"plays?|listens?|scrobbles?|streams?|count|cnt|times|total")
_NO_COUNTS = frozenset(
    """
    id identifier index year month week day hour minute date time timestamp duration length ms
    rank position disc number no nr skip skips size rate bpm tempo key signature popularity age
    """.split()
)
_LARGEST_COUNT = 1e8  # Larger numbers are times or ids.
_REPEATED_IN_LOG = 0.2  # of the rows, if each is one playback


def milliseconds_played(table: pa.Table) -> Array:
    """NaN where a row does not say."""
    milliseconds, seconds = (read_numbers(table[one]).values for one in ("milliseconds", "seconds"))
    return np.where(np.isnan(milliseconds), 1000 * seconds, milliseconds)


def refuse_unknown_counts(table: pa.Table) -> None:
    """Raise if the first rows of a file without counts seem to have them under another name."""
    if not len(table := good_rows(table)):
        return
    keys = [name for name in ("user", "item", "artist", "title") if name in table.column_names]
    is_log = len(table.group_by(keys).aggregate([])) <= (1 - _REPEATED_IN_LOG) * len(table)
    likely, possible = [], []
    for name, cells in other_columns(table, ()).items():
        words = [word.lower() for word in _HEADER_WORDS.findall(name)]
        if _NO_COUNTS.isdisjoint(words[-1:]) and "skip" not in words and _are_counts(cells):
            if any(map(_COUNTING.fullmatch, words)):
                likely.append(name)
            elif _NO_COUNTS.isdisjoint(words) and not is_log:
                possible.append(name)
    if names := likely + possible:
        raise InputError(
            f"{table[FILE][0]} has no plays column, but {names[0]} may count them. If so, give "
            f"--column 'plays={names[0]}'. If each row is one play, give --column plays=none"
        )


def _are_counts(cells: pa.ChunkedArray) -> bool:
    """Whole numbers that are neither flags nor the rows' own numbers."""
    values, unreadable = read_numbers(pa.chunked_array(text_column(cells)))
    known = values[~np.isnan(values)]
    if len(known) <= unreadable.sum() or (len(known) > 2 and (np.diff(known) == 1).all()):
        return False
    return bool((known % 1 == 0).all() and known.min() >= 0 and 1 < known.max() < _LARGEST_COUNT)
