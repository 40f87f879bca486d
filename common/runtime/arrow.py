"""Arrow arrays to and from NumPy arrays and Python strings, by their buffers.

pyarrow's own ways import pandas, which takes longer than scoring a thousand songs: `pa.array`,
`pa.scalar`, `to_numpy`, `np.asarray`, `empty_table`, and any Python or NumPy value given
to a compute function, `take`, `filter` or `fill_null`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Flags = NDArray[np.bool_]


def _bitmap(flags: Flags) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _validity(missing: Flags | None) -> pa.Buffer | None:
    return _bitmap(~missing) if missing is not None and missing.any() else None


def _are_none(values: Sequence[object]) -> Flags:
    return np.array([value is None for value in values], np.bool_)


def _offsets(values: Sequence[Any]) -> NDArray[np.int64]:
    return np.cumsum([0, *map(len, values)], dtype=np.int64)


def from_numpy(values: NDArray[Any], missing: Flags | None = None) -> pa.Array:
    """Of numbers or truth values."""
    data = _bitmap(values) if values.dtype == bool else pa.py_buffer(np.ascontiguousarray(values))
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [_validity(missing), data])


def from_numbers(numbers: Sequence[float | None], kind: type) -> pa.Array:
    return from_numpy(
        np.array([0 if one is None else one for one in numbers], kind), _are_none(numbers)
    )


def from_texts(texts: Sequence[str | None]) -> pa.Array:
    encoded = [text.encode() if text else b"" for text in texts]
    buffers = [
        _validity(_are_none(texts)),
        *map(pa.py_buffer, (_offsets(encoded), b"".join(encoded))),
    ]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers).cast(pa.string())


def from_lists(lists: Sequence[Any], items: pa.Array) -> pa.Array:
    """`lists` gives each list's length, or None, and `items` what they all hold."""
    offsets = from_numpy(_offsets([() if one is None else one for one in lists])).cast(pa.int32())
    return pa.ListArray.from_arrays(offsets, items, mask=from_numpy(_are_none(lists)))


def text_scalar(text: str | None) -> pa.Scalar:
    return from_texts([text])[0]


def to_numpy(column: pa.Array | pa.ChunkedArray, null: int = 0) -> NDArray[Any]:
    """Of numbers or truth values, with `null` for those that are missing. It is read-only."""
    if pa.types.is_boolean(column.type):
        return to_numpy(column.cast(pa.uint8()), null).view(np.bool_)
    if column.null_count:
        column = column.fill_null(from_numpy(np.array([null])).cast(column.type)[0])
    return np.from_dlpack(in_one_piece(column))


def in_one_piece(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    if isinstance(column, pa.Array):
        return column
    return pa.concat_arrays(column.chunks or [pa.nulls(0, column.type)])


def empty_table(schema: pa.Schema) -> pa.Table:
    return pa.Table.from_batches([], schema)
