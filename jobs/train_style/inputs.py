"""Makes the linear method's inputs a batch at a time, and keeps them on disk."""

import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...common.learning.models.style_inputs import (
    Blocks,
    Describer,
    known_length,
    profiles,
    rank_splines,
    scaled,
)
from ...common.learning.models.terms import BLOCKS
from ...common.lyrics.form.songs import Form
from ...common.runtime.arrays import Array
from .examples import Examples
from .rarity import Rarity
from .songs import slices, songs_at

Report = Callable[[str], None]
AT_ONCE = 1000  # songs
_MANY_ROWS = 7000  # From here on there are fewer landmarks, as each takes the memory of a term.
_LANDMARKS, _FEWER_LANDMARKS = 1500, 300


class Inputs:
    """The scaled blocks of all songs, in batches. `arrays` are what scaled them."""

    def __init__(
        self,
        describer: Describer,
        examples: Examples,
        rng: np.random.Generator,
        folder: Path,
        report: Report,
    ) -> None:
        dense, self.arrays = _describe(describer, examples, report)
        self.arrays |= _feature_scaling(dense["features"], rng)
        self.count, self._folder = len(examples.labels), folder
        self._rows, self.lengths = slices(np.arange(self.count), AT_ONCE), np.zeros(self.count)
        self.mean: Blocks = {}  # a row of each block
        for rows in self._rows:
            report(f"weighing terms: {rows[0]:,} of {self.count:,}")
            # Counting again costs little, and no counts had to be kept until rarity was known.
            described = describer.terms.count(Form(songs_at(examples.texts, rows)).written_corpus)
            described |= {name: block[rows] for name, block in dense.items()}
            self.lengths[rows] = known_length(described)
            for name, block in scaled(described, self.arrays).items():
                self._file(name, rows).write_bytes(pickle.dumps(block, pickle.HIGHEST_PROTOCOL))
                self.mean[name] = self.mean.get(name, 0) + block.sum(axis=0)[None] / self.count
        pa.default_memory_pool().release_unused()  # Fitting needs that room.

    def __iter__(self) -> Iterator[tuple[Array, Blocks]]:
        """Each batch's rows, and its blocks."""
        for rows in self._rows:
            yield rows, {name: self._read(name, rows) for name in self.mean}

    def block(self, name: str) -> Iterator[tuple[Array, Any]]:
        return ((rows, self._read(name, rows)) for rows in self._rows)

    def _read(self, name: str, rows: Array) -> Any:
        return pickle.loads(self._file(name, rows).read_bytes())

    def _file(self, name: str, rows: Array) -> Path:
        return self._folder / f"{name}-{rows[0]}"


def _describe(
    describer: Describer, examples: Examples, report: Report
) -> tuple[Blocks, dict[str, Array]]:
    """The blocks that are not of terms, and each term's weight."""
    count, order = len(examples.groups), np.argsort(examples.groups, kind="stable")
    rarities = {name: Rarity(len(describer.terms.vocabulary[name])) for name in BLOCKS}
    dense: Blocks = {}
    for number, rows in enumerate(slices(order, AT_ONCE)):
        report(f"describing songs: {number * AT_ONCE:,} of {count:,}")
        described = describer.describe(Form(songs_at(examples.texts, rows)))
        for name, rarity in rarities.items():
            rarity.add(described.pop(name), examples.groups[rows])
        for name, block in described.items():
            if name not in dense:
                dense[name] = np.empty((count, block.shape[1]), block.dtype)
            dense[name][rows] = block
    groups = len(np.unique(examples.groups))
    return dense, {f"{name}.rarity": rarity.weights(groups) for name, rarity in rarities.items()}


def _feature_scaling(features: Array, rng: np.random.Generator) -> dict[str, Array]:
    """Each feature's quantiles, and the songs that others are compared with."""
    known = np.where(np.isnan(features).all(0), 0, features)
    quantiles = np.nanquantile(known, np.linspace(0, 1, 31), axis=0)
    count = _LANDMARKS if len(known) < _MANY_ROWS else _FEWER_LANDMARKS
    some = rng.permutation(len(known))[:count]
    landmarks = profiles(rank_splines(features[some], quantiles))
    return {"features.quantiles": quantiles, "landmarks": landmarks}
