"""A song's scores as a string of bytes, which can be read without any other song's.

A record has the features as doubles, then the labels and notes as JSON. With `--detail`, a line
break and the compressed detail follow.
"""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from pydantic_core import from_json, to_json

from ...common.lyrics.features.columns import DETAIL, FEATURES, LABELS
from ...common.lyrics.features.detail import LINK
from ...common.lyrics.features.scoring import Columns
from ...common.runtime.arrays import Array

_TEXTS = [*LABELS, "notes"]
_LISTS = [name for name in DETAIL if name != "rhyme_links"]
_WIDTH = 8 * len(FEATURES)
_SIZES = struct.Struct("<IIi")  # the lists' bytes, the same compressed, and the links or -1
_FIELDS = LINK.names or ()
_SCORE_STEPS = 10_000  # The engine rounds a link's score to four places.


def pack(columns: Columns) -> list[bytes]:
    numbers = np.column_stack([columns[name] for name in FEATURES]).astype("<f8").tobytes()
    texts = zip(*(columns[name] for name in _TEXTS), strict=True)
    records = [numbers[n * _WIDTH : (n + 1) * _WIDTH] + to_json(row) for n, row in enumerate(texts)]
    if "rhyme_links" not in columns:
        return records
    lists = zip(*(columns[name] for name in _LISTS), strict=True)
    details = map(_pack_detail, lists, columns["rhyme_links"])
    return list(map(b"\n".join, zip(records, details, strict=True)))


def unpack(records: Sequence[bytes], detail: bool) -> Columns:
    numbers = np.frombuffer(b"".join([record[:_WIDTH] for record in records]), "<f8")
    rests = [record[_WIDTH:].partition(b"\n") for record in records]
    rows = from_json(b"[%b]" % b",".join([rest[0] for rest in rests]))
    columns: Columns = {name: [row[n] for row in rows] for n, name in enumerate(_TEXTS)}
    columns |= zip(FEATURES, numbers.reshape(-1, len(FEATURES)).T, strict=True)
    if detail:
        rows = [_unpack_detail(rest[2]) for rest in rests]
        columns |= {name: [row[name] for row in rows] for name in DETAIL}
    return {name: columns[name] for name in [*LABELS, *FEATURES, *DETAIL * detail, "notes"]}


def _pack_detail(lists: Sequence[Any], links: Array | None) -> bytes:
    text = to_json(lists)
    packed = pa.compress(text, "zstd", asbytes=True)
    sizes = _SIZES.pack(len(text), len(packed), -1 if links is None else len(links))
    return b"".join([sizes, packed, b"" if links is None else _pack_links(links)])


def _unpack_detail(content: bytes) -> dict[str, Any]:
    size, packed, links = _SIZES.unpack_from(content)
    content = content[_SIZES.size :]
    lists = from_json(pa.decompress(content[:packed], size, "zstd", asbytes=True))
    found = None if links < 0 else _unpack_links(content[packed:], links)
    return dict(zip(_LISTS, lists, strict=True), rhyme_links=found)


def _pack_links(links: Array) -> bytes:
    """As small whole numbers, with like bytes side by side, where they compress best."""
    fields = {name: links[name] for name in _FIELDS}
    fields["line_b"] = links["line_b"] - links["line_a"]
    fields["score"] = np.rint(links["score"] * _SCORE_STEPS)
    planes = np.array(list(fields.values()), "<i4").T.copy().view(np.uint8).T
    return bytes(pa.compress(planes.tobytes(), "zstd", asbytes=True))


def _unpack_links(content: bytes, count: int) -> Array:
    planes = np.frombuffer(pa.decompress(content, 4 * len(_FIELDS) * count, "zstd"), np.uint8)
    numbers = planes.reshape(4 * len(_FIELDS), count).T.copy().view("<i4")
    links = np.empty(count, LINK)
    for name, values in zip(_FIELDS, numbers.T, strict=True):
        links[name] = values
    links["line_b"] += links["line_a"]
    links["score"] /= _SCORE_STEPS
    return links
