"""How a table's column becomes an input or a target of a network."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy.special import ndtri

from ...batch.tables.category_codes import Numbering
from ...batch.tables.layout import plain
from ...batch.tables.numbers import read_numbers
from ...runtime.arrays import Array
from .labels import class_key


class Cells(NamedTuple):
    values: Array  # numbers and NaN, or categories' numbers and -1
    unusable: NDArray[np.bool_]  # not missing, but unreadable or unseen


class Column(BaseModel):
    name: str
    source: str  # the table's column, which differs where this one is derived
    categories: list[str] | None = None  # None for a number
    edges: list[float] | None = None  # the categories are ranges of a number
    bands: dict[str, int] | None = None  # the categories are bands of the source's values
    quantiles: list[float] = []  # of a number in the training rows

    def read(self, table: pa.Table) -> Cells:
        texts = table[plain(self.source)]
        if self.categories is None or self.edges:
            values, unusable = read_numbers(texts)
            if not self.edges:
                return Cells(values, unusable)
            groups = np.searchsorted(self.edges, values, side="right") - 1
            groups[groups == len(self.edges) - 1] = -1
            return Cells(groups, unusable | ((groups < 0) & ~np.isnan(values)))
        known = self.bands or {class_key(name): n for n, name in enumerate(self.categories)}
        codes = Numbering(lambda text: known.get(key, -2) if (key := class_key(text)) else -1)
        found = codes.of(texts)
        return Cells(found.clip(-1), found == -2)

    def truth(self, table: pa.Table) -> pa.Array:
        """The true values, for metrics. A class that the model never saw keeps its name."""
        if self.categories is not None and not (self.edges or self.bands):
            return table[plain(self.source)]
        values = self.read(table).values
        if self.categories is None:
            return pa.array(values, from_pandas=True)
        return pa.array(self.categories).take(pa.array(values, mask=values < 0))

    def scaled(self, values: Array) -> Array:
        """A number's rank among the training rows, on a normal scale."""
        knots, which = np.unique(self.quantiles, return_inverse=True)
        levels = ndtri((np.arange(len(which)) + 0.5) / len(which))
        means = np.bincount(which, levels) / np.bincount(which)
        return np.asarray(np.interp(values, knots, means))


def network_inputs(columns: list[Column], cells: list[Cells]) -> dict[str, Array]:
    """A missing number is 0 and not `known`. Category 0 is the missing or unseen one."""
    pairs, rows = list(zip(columns, cells, strict=True)), len(cells[0].values)
    numbers = [one.scaled(own.values) for one, own in pairs if one.categories is None]
    categories = [own.values + 1 for one, own in pairs if one.categories is not None]
    scaled = np.array(numbers, np.float32).reshape(len(numbers), rows).T
    return {
        "numbers": np.ascontiguousarray(np.nan_to_num(scaled)),
        "known": np.ascontiguousarray(~np.isnan(scaled), np.float32),
        "categories": np.array(categories, np.int64).reshape(len(categories), rows).T.copy(),
    }
