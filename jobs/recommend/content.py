"""Kernel ridge regression from an item's features to its collaborative vector."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from scipy import linalg, sparse

from ...common.runtime.arrays import Array

_MOST_ITEMS = 4000  # that it learns from; the time grows with their cube
_AT_ONCE = 256


def _dense(rows: Any) -> Array:
    return np.asarray(rows.toarray() if sparse.issparse(rows) else rows)


class ContentModel:
    """It learns from a `pool` of items, the played ones first, whose kernels it caches."""

    def __init__(self, blocks: Mapping[str, Any], is_played: Array) -> None:
        shuffled = np.random.default_rng(0).permutation(len(is_played))
        self.pool = np.sort(shuffled[np.argsort(~is_played[shuffled], kind="stable")][:_MOST_ITEMS])
        self.blocks, self._kernel = blocks, cache(self._inner_products)

    def _inner_products(self, block: str) -> Array:
        rows = self.blocks[block][self.pool]
        products = np.empty((len(self.pool), len(self.pool)), np.float32)
        for start in range(0, len(self.pool), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            products[start:, some] = rows[start:] @ _dense(rows[some].T)
            products[some, start:] = products[start:, some].T
        return products

    def predict(
        self, targets: Array, known: Array, shares: Mapping[str, float], ridge: float, wanted: Array
    ) -> Array:
        """Learn from the `known` items, and give a row per item: zero where it is not `wanted`."""
        shares = {name: share / sum(shares.values()) for name, share in shares.items() if share}
        trained, queried = (np.flatnonzero(chosen[self.pool]) for chosen in (known, wanted))
        kernel = np.ones((len(self.pool), len(trained)), np.float32)  # The 1 is the intercept.
        for name, share in shares.items():
            kernel += share * self._kernel(name)[:, trained]
        system = kernel[trained]
        system[np.diag_indices(len(trained))] += ridge
        factor = linalg.cho_factor(system, overwrite_a=True, check_finite=False)
        predicted, outside = np.zeros_like(targets), np.setdiff1d(np.flatnonzero(wanted), self.pool)
        if len(queried) < targets.shape[1] and not len(outside):
            influence = linalg.cho_solve(factor, kernel[queried].T, check_finite=False)
            predicted[self.pool[queried]] = influence.T @ targets[self.pool[trained]]
            return predicted
        duals = linalg.cho_solve(factor, targets[self.pool[trained]], check_finite=False)
        predicted[self.pool[queried]] = kernel[queried] @ duals
        predicted[outside] = duals.sum(axis=0)  # the intercept's part
        for name, share in shares.items() if len(outside) else ():
            columns, rows = self.blocks[name][self.pool[trained]].T, self.blocks[name][outside]
            for start in range(0, duals.shape[1], _AT_ONCE):
                some = slice(start, start + _AT_ONCE)
                predicted[outside, some] += rows @ (columns @ (share * duals[:, some]))
        return predicted
