"""Reads back what `profiles` wrote."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....common.batch.tables.batches import FILE, LINE, REASON, other_columns
from ....common.batch.tables.cells import text_column
from ....common.batch.tables.numbers import read_numbers
from ....common.errors import InputError
from ....common.lyrics.features.registry import FEATURES
from ....common.runtime.arrays import Array
from ..stages.handover import PROFILE, WEIGHT, Arrays
from .input_tables import InputTables
from .plays import BLOCK_USERS, Listeners, Spill

_KINDS = PROFILE, WEIGHT
_COLUMN = re.compile(r"=.*|_\d+$", re.DOTALL)  # what a feature's name adds to its column's
_TOPIC = re.compile(r"topic_\d+_")


def _check_names(given: set[str], names: list[str], left_out: set[str]) -> None:
    """Another version may have other lyric features, and cut words so that minor topics differ.

    It may also have used columns that are now left out, whose tags took the places of others.
    """
    unused = {name for name in given - set(names) if {name, _COLUMN.sub("", name)} & left_out}
    differing = (given ^ set(names)) - unused
    differing -= {name for name in names if unused and "=" in name}
    topics = set(filter(_TOPIC.match, names))
    odd = differing - set(FEATURES)
    if 4 * len(topics & given) >= len(topics) > 0:
        odd = {name for name in odd if not _TOPIC.match(name)}
    if odd := odd or (set() if given & set(names) else differing):
        raise InputError(f"the profiles are of other items ({min(odd)}): build them again")


def read_profiles(
    inputs: InputTables, names: list[str], left_out: list[str], listeners: Listeners, folder: Path
) -> Spill:
    vectors = [(kind, "f4", (len(names),)) for kind in _KINDS]
    spill = Spill(folder, "profiles", [("user", "i4"), *vectors])
    for table in inputs.tables("profiles"):
        columns = other_columns(table, ())
        given = [
            {one.removeprefix(kind) for one in columns if one.startswith(kind)} for kind in _KINDS
        ]
        for some in given:
            _check_names(some, names, set(left_out))
        is_given = np.isin(names, list(given[0] & given[1]))
        records = np.empty(len(table), spill.kind)
        for kind in _KINDS:
            records[kind] = np.nan
            for place in np.flatnonzero(is_given):
                records[kind][:, place] = _numbers(columns[kind + names[place]])
        is_good = np.isfinite(records[PROFILE] + records[WEIGHT]) & (records[WEIGHT] >= 0)
        is_good |= ~is_given
        if not (is_good := is_good.all(axis=1) & table["user"].is_valid().to_numpy()).all():
            row = table.select([FILE, LINE, REASON]).slice(is_good.argmin(), 1).to_pylist()[0]
            reason = row[REASON] or "a cell is empty, no number or a negative weight"
            raise InputError(f"{row[FILE]}, line {row[LINE]}: {reason}")
        records["user"] = listeners.number(pc.utf8_trim_whitespace(table["user"]))
        spill.add(records)
    return spill


def _numbers(column: pa.ChunkedArray) -> Array:
    if pa.types.is_floating(column.type):
        return np.asarray(column)
    return read_numbers(pa.chunked_array(text_column(column))).values


def given_for(spill: Spill, block: int, users: int) -> Arrays:
    """NaN for a listener who has no profile."""
    records, arrays = spill.block(block), {}
    for kind in _KINDS:
        arrays[kind] = np.full((users, records[kind].shape[1]), np.nan, np.float32)
        arrays[kind][records["user"] % BLOCK_USERS] = records[kind]
    return arrays
