"""Splits a listener's items into tastes, each of which fills its share of the list."""

from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage

from ...common.runtime.arrays import Array
from .likeness import unit
from .ranking import Ranked, top_items

_ONE_TASTE = 0.15  # Groups of items with at least this mean cosine are merged.
_MOST_CLUSTERED = 1500
_CELLS_AT_ONCE = 2_000_000  # tastes times places


def _tastes(vectors: Array, weights: Array, k: int) -> tuple[Array, list[int]]:
    """A centroid for each taste that gets a place, and whose turn each of the `k` places is.

    The places are shared out down the tree of an average-linkage clustering, by Sainte-Laguë's
    rule at each fork. So a broad taste that falls into many small groups still gets its share.
    """
    distances = (1 - vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].clip(0)
    merges = linkage(distances, "average").tolist() if len(distances) else []
    sums, totals = list(vectors * weights[:, None]), weights.tolist()
    turns: dict[int, Array] = {}  # of the nodes that hold several tastes
    halves = np.arange(k) + 0.5
    for left, right, distance, _ in merges:
        pair = int(left), int(right)
        if distance > 1 - _ONE_TASTE:
            both = np.concatenate([turns.pop(one, np.full(k, one)) for one in pair])
            due = np.concatenate([halves / totals[one] for one in pair])
            turns[len(sums)] = both[np.argsort(due, kind="stable")[:k]]
        sums.append(sums[pair[0]] + sums[pair[1]])
        totals.append(totals[pair[0]] + totals[pair[1]])
    root = len(sums) - 1
    nodes, order = np.unique(turns.get(root, np.full(k, root)), return_inverse=True)
    return unit(np.array([sums[node] for node in nodes])), order.tolist()


def _tastes_of(vectors: Array, items: Array, plays: Array, k: int) -> tuple[Array, list[int]]:
    described = np.flatnonzero(vectors[items].any(axis=1))
    if not len(described):
        return np.zeros((1, vectors.shape[1]), np.float32), [0] * k
    described = described[np.argsort(-plays[described], kind="stable")[:_MOST_CLUSTERED]]
    weights = np.sqrt(plays[described] / plays[described].max())
    return _tastes(vectors[items[described]], weights.clip(1e-6), k)


def _taking_turns(lists: list[list[int]], turns: list[int]) -> list[int]:
    queues, taken = list(map(iter, lists)), dict[int, None]()
    for turn in turns:
        if (item := next((one for one in queues[turn] if one not in taken), -1)) < 0:
            break  # All the lists are drawn from the same items, so none has more.
        taken[item] = None
    return list(taken)


def rank_by_tastes(
    vectors: Array, plays: sparse.csr_array, seen: sparse.csr_array, candidates: Array, k: int
) -> Ranked:
    """The cosines of different tastes do not compare, so the score is 1 / rank."""
    k = min(k, len(candidates))
    found = np.full((plays.shape[0], k), -1, np.int32)
    waiting, cells = dict[int, tuple[Array, list[int]]](), 0
    for user, (start, end) in enumerate(pairwise(plays.indptr.tolist()) if k else ()):
        waiting[user] = _tastes_of(vectors, plays.indices[start:end], plays.data[start:end], k)
        cells += k * len(waiting[user][0])
        if cells < _CELLS_AT_ONCE and user < len(found) - 1:
            continue
        centroids = [own for own, _ in waiting.values()]
        owners = np.repeat(list(waiting), list(map(len, centroids)))
        lists = top_items(np.vstack(centroids), vectors, candidates, seen[owners], k).items
        for owner, (_, turns) in waiting.items():
            listed = _taking_turns(lists[owners == owner].tolist(), turns)
            found[owner, : len(listed)] = listed
        waiting, cells = {}, 0
    return Ranked(found, np.broadcast_to(1 / np.arange(1, k + 1, dtype=np.float32), found.shape))
