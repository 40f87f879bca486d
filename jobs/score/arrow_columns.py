"""The engine's columns as an Arrow table."""

from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...common.lyrics.features.columns import COUNTS, DETAIL, FEATURES
from ...common.lyrics.features.detail import LINK
from ...common.lyrics.features.scoring import Columns
from ...common.lyrics.rhyme.spans import KINDS
from ...common.runtime.arrays import Array
from ...common.runtime.arrow import from_lists, from_numbers, from_numpy, from_texts


def to_table(columns: Columns) -> pa.Table:
    return pa.table({name: _array(name, values) for name, values in columns.items()})


def _array(name: str, values: Any) -> pa.Array:
    if name in FEATURES:
        missing = np.isnan(values)
        numbers = np.where(missing, 0, values).astype(np.int64) if name in COUNTS else values
        return from_numpy(numbers, missing)
    if name not in DETAIL:
        return from_texts(values)
    if name == "rhyme_links":
        return from_lists(values, _links(values))
    if name == "tokens":
        return from_lists(values, _tokens(values))
    items = list(chain.from_iterable(filter(None, values)))
    return from_lists(
        values, from_numbers(items, np.int32) if name == "scheme" else from_texts(items)
    )


def _tokens(songs: list[list[str] | None]) -> pa.Array:
    """No token holds a line break. Arrow cuts them apart sooner than Python could encode each."""
    joined = from_texts(list(map("\n".join, filter(None, songs))))
    return pc.split_pattern(joined, "\n").flatten()


def _links(songs: list[Array | None]) -> pa.Array:
    links = np.frombuffer(b"".join(one.tobytes() for one in songs if one is not None), LINK)
    fields = {name: from_numpy(links[name]) for name in LINK.names or ()}
    fields["kind"] = from_texts(KINDS).take(fields["kind"])
    return pa.StructArray.from_arrays(list(fields.values()), list(fields))
