"""Streams the plays into blocks of listeners, through files on a local disk."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike
from scipy import sparse

from ...common.batch.tables.batches import FILE, REASON, rejecting, rejects_of
from ...common.batch.tables.category_codes import Numbering
from ...common.batch.tables.numbers import read_numbers
from ...common.runtime.arrays import Array
from .inputs import InputTables

BLOCK_USERS = 4000
_PLAY = np.dtype([("user", "i4"), ("item", "i4"), ("plays", "f8")])
_MOST_PLAYS = 1e15


class Listeners:
    """Numbers the listeners in the order in which they first occur."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def number(self, ids: pa.ChunkedArray) -> Array:
        numbers = self._numbers
        return Numbering(lambda text: numbers.setdefault(str(text), len(numbers))).of(ids)

    def ids(self) -> pa.Array:
        return pa.array(list(self._numbers), pa.string())


class Spill:
    """Keeps records on disk, in a file for each block of listeners (their `user` field)."""

    def __init__(self, folder: Path, name: str, kind: DTypeLike) -> None:
        self._prefix, self.kind = folder / name, kind

    def add(self, records: Array) -> None:
        records = records[np.argsort(records["user"] // BLOCK_USERS, kind="stable")]
        blocks, starts = np.unique(records["user"] // BLOCK_USERS, return_index=True)
        for block, own in zip(blocks.tolist(), np.split(records, starts[1:]), strict=False):
            with self._path(block).open("ab") as file:
                file.write(own.tobytes())

    def block(self, number: int) -> Array:
        path = self._path(number)
        return np.fromfile(path, self.kind) if path.exists() else np.zeros(0, self.kind)

    def _path(self, block: int) -> Path:
        return self._prefix.with_suffix(f".{block}")


class Plays(NamedTuple):
    spill: Spill
    users: int
    items: int

    def blocks(self) -> Iterator[sparse.csr_array]:
        """A matrix of listeners by items for each block. Repeated plays are added up."""
        for number, first in enumerate(range(0, self.users, BLOCK_USERS)):
            own, size = self.spill.block(number), (min(self.users - first, BLOCK_USERS), self.items)
            block = sparse.csr_array((own["plays"], (own["user"] - first, own["item"])), size)
            block.eliminate_zeros()
            yield block

    def sample(self, most: int) -> sparse.csr_array:
        """At most so many listeners, evenly spaced."""
        step = -(-self.users // most)
        parts = [one[-n * BLOCK_USERS % step :: step] for n, one in enumerate(self.blocks())]
        return sparse.vstack(parts, "csr")

    def listeners_by_item(self) -> Array:
        return np.asarray(sum(np.bincount(one.indices, None, self.items) for one in self.blocks()))


def read_plays(inputs: InputTables, ids: pa.Array, listeners: Listeners, folder: Path) -> Spill:
    spill, has_counts = Spill(folder, "plays", _PLAY), set[str]()
    rows_of = {item: row for row, item in enumerate(ids.to_pylist())}
    items = Numbering(lambda text: rows_of.get((text or "").strip(), -1))
    for table in inputs.tables("plays"):
        users, item = pc.utf8_trim_whitespace(table["user"].fill_null("")), items.of(table["item"])
        counts, _ = read_numbers(table["plays"])
        # An empty count is a fault only in a file that has counts.
        has_counts.update(table[FILE].filter(table["plays"].is_valid()).unique().to_pylist())
        is_counted = pc.is_in(table[FILE], pa.array(list(has_counts), pa.string()))
        counts = np.where(is_counted, counts, 1)
        for bad, reason in (
            (pc.equal(users, ""), "no user id"),
            (item < 0, "unknown item"),
            (counts < 0, "negative count"),
            (~(counts <= _MOST_PLAYS), "unreadable count"),
        ):
            table = rejecting(table, bad, reason)
        inputs.reject(rejects_of(table))
        good = table[REASON].is_null().to_numpy()
        records = np.empty(good.sum(), _PLAY)
        records["user"] = listeners.number(users.filter(good))
        records["item"], records["plays"] = item[good], counts[good]
        spill.add(records)
        inputs.plays_used += len(records)
    return spill
