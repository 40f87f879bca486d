"""Splits rows into folds, keeping related rows, such as one artist's songs, in the same fold."""

import warnings
from collections.abc import Hashable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

from ...runtime.arrays import Array


def linked_groups(*keys: Sequence[Hashable]) -> Array:
    """Rows that share any key are one group. An empty key joins nothing."""
    rows, edges = len(keys[0]), []
    for column in keys:
        first: dict[Hashable, int] = {}
        edges += [(row, first.setdefault(key, row)) for row, key in enumerate(column) if key]
    ends = np.array(edges, np.int64).reshape(-1, 2).T
    links = sparse.coo_array((np.ones(len(edges), np.bool_), tuple(ends)), (rows, rows))
    return np.asarray(connected_components(links, directed=False)[1])


def assign_folds(groups: Array, folds: int, seed: int, classes: Array | None = None) -> Array:
    """Each row's fold, from 0. Few groups, or few rows in each class, give fewer folds."""
    # The splitters break ties by the groups' numbers, so the seed renumbers them.
    groups = np.random.default_rng(seed).permutation(groups.max() + 1)[groups]
    folds = min(folds, len(np.unique(groups)))
    if classes is None:
        splitter = GroupKFold(folds)
    else:
        splitter = StratifiedGroupKFold(min(folds, np.bincount(classes).max()))
    fold_of = np.zeros(len(groups), np.int64)
    with warnings.catch_warnings(action="ignore"):  # A rare class need not be in every fold.
        for fold, (_, rows) in enumerate(splitter.split(groups, classes, groups)):
            fold_of[rows] = fold
    return np.unique(fold_of, return_inverse=True)[1]  # A fold may have stayed empty.
