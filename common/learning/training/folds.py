"""Deals rows into folds so that what belongs together stays on one side."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components


def linked_groups(*keys: Sequence[Hashable]) -> NDArray[Any]:
    """Rows that share any key are one group. An empty key joins nothing."""
    rows, edges = len(keys[0]), []
    for column in keys:
        first: dict[Hashable, int] = {}
        edges += [(row, first.setdefault(key, row)) for row, key in enumerate(column) if key]
    ends = np.array(edges, np.int64).reshape(-1, 2).T
    links = sparse.coo_array((np.ones(len(edges), np.bool_), tuple(ends)), (rows, rows))
    return np.asarray(connected_components(links, directed=False)[1])


def assign_folds(
    groups: NDArray[Any], classes: NDArray[Any], folds: int, seed: int
) -> NDArray[Any]:
    """Each group, the largest first, goes to the fold that has least of its commonest class."""
    counts = sparse.csr_array((np.ones(len(groups)), (groups, classes)))
    sizes, usual = counts.sum(axis=1), counts.argmax(axis=1)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    held, totals = np.zeros((counts.shape[1], folds)), np.zeros(folds)
    fold_of = np.zeros(len(sizes), np.int64)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")].tolist():
        fold_of[group] = fold = np.argmin(held[usual[group]] + totals / len(groups))
        held[usual[group], fold] += sizes[group]
        totals[fold] += sizes[group]
    return np.asarray(fold_of[groups])
