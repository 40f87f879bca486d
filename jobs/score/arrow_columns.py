"""The engine's columns as an Arrow table."""

import numpy as np
import pyarrow as pa

from ...common.lyrics.features.columns import COUNTS, FEATURES, LABELS
from ...common.lyrics.features.detail import LINK
from ...common.lyrics.features.scoring import Columns
from ...common.lyrics.rhyme.spans import KINDS
from ...common.lyrics.text.corpus import offsets
from ...common.runtime.arrays import Array

_TEXTS = pa.list_(pa.string())
_TYPES = dict.fromkeys(FEATURES, pa.float64()) | dict.fromkeys(COUNTS, pa.int64())
_TYPES |= dict.fromkeys([*LABELS, "notes"], pa.string())
_TYPES |= {"text_lines": _TEXTS, "tokens": _TEXTS, "stress": _TEXTS}
_TYPES |= {"scheme": pa.list_(pa.int32())}


def to_table(columns: Columns) -> pa.Table:
    arrays = [
        _links(values)
        if name == "rhyme_links"
        else pa.array(values, _TYPES[name], from_pandas=True)
        for name, values in columns.items()
    ]
    return pa.table(arrays, list(columns))


def _links(songs: list[Array | None]) -> pa.Array:
    lists = [b"" if links is None else links.tobytes() for links in songs]
    links = np.frombuffer(b"".join(lists), LINK)
    fields = {name: pa.array(links[name]) for name in LINK.names or ()}
    fields["kind"] = pa.array(KINDS).take(fields["kind"])
    return pa.ListArray.from_arrays(
        offsets([len(one) // LINK.itemsize for one in lists]),
        pa.StructArray.from_arrays(list(fields.values()), list(fields)),
        mask=pa.array([links is None for links in songs], pa.bool_()),
    )
