"""Collaborative filtering, by EASE or by ALS: vectors that are close for items played together."""

from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse

from ...common.runtime.arrays import Array

DAMPINGS = ("relative", "binary", "log")
FACTORS = 64
_MOST_FOR_EASE, _MOST_CELLS = 5000, 100_000_000
_REGULARIZATION, _ITERATIONS = 30, 10


def damp(plays: sparse.csr_array, damping: str) -> sparse.csr_array:
    """Compress large counts, and scale each listener's row to a root mean square of 1."""
    songs = np.diff(plays.indptr)
    user = np.repeat(np.arange(len(songs)), songs)

    def mean(values: Array) -> Array:
        return np.asarray(np.bincount(user, values, len(songs))[user] / songs[user])

    counts = 8 * plays.data / mean(plays.data) if damping == "relative" else plays.data
    values = np.ones(len(counts)) if damping == "binary" else np.log1p(counts).clip(1e-100)
    values = (values / np.sqrt(mean(values**2))).astype(np.float32)
    parts = values, plays.indices.astype(np.int32), plays.indptr.astype(np.int32)
    return sparse.csr_array(parts, plays.shape)


class ItemSpace(NamedTuple):
    """For EASE, the eigenvectors and eigenvalues of the items' Gram matrix; for ALS, factors."""

    axes: Array  # a row per item
    spectrum: Array | None

    def smoothed(self, vectors: Array, penalty: float) -> Array:
        """The higher the penalty, the less the weaker axes count."""
        if self.spectrum is None:
            return vectors
        return vectors * (self.spectrum / (self.spectrum + penalty))

    def item_vectors(self, penalty: float) -> Array:
        if self.spectrum is None:
            return self.axes
        # EASE lets no item predict itself, which scales each item's column.
        vectors = self.smoothed(self.axes, penalty)
        vectors /= (1 - np.einsum("ij,ij->i", vectors, self.axes)).clip(1e-3)[:, None]
        return vectors


def rank_of(plays: sparse.csr_array) -> int:
    return int(min(plays.shape[0], len(np.unique(plays.indices))))


def suits_ease(plays: sparse.csr_array) -> bool:
    return rank_of(plays) <= min(_MOST_FOR_EASE, _MOST_CELLS // plays.shape[1])


def ease_space(damped: sparse.csr_array) -> ItemSpace:
    played = np.unique(damped.indices)
    rows = damped[:, played]
    by_users = rows.shape[0] < rows.shape[1]
    gram = (rows @ rows.T if by_users else rows.T @ rows).toarray()
    spectrum, vectors = linalg.eigh(gram, overwrite_a=True, driver="evd")
    kept = spectrum > 1e-5 * spectrum.max(initial=0)
    spectrum, vectors = spectrum[kept], vectors[:, kept]
    axes = np.zeros((damped.shape[1], len(spectrum)), np.float32)
    axes[played] = rows.T @ (vectors / np.sqrt(spectrum)) if by_users else vectors
    return ItemSpace(axes, spectrum)


def _als(confidence: float) -> Any:
    from implicit.cpu.als import AlternatingLeastSquares

    return AlternatingLeastSquares(
        FACTORS, _REGULARIZATION, confidence, iterations=_ITERATIONS, num_threads=1, random_state=0
    )


def als_space(damped: sparse.csr_array, confidence: float) -> ItemSpace:
    model = _als(confidence)
    model.fit(sparse.csr_matrix(damped), show_progress=False)
    return ItemSpace(model.item_factors, None)


def als_users(damped: sparse.csr_array, axes: Array, confidence: float) -> Array:
    """Listeners' factors from their plays, whether or not the fit saw those listeners."""
    model = _als(confidence)
    model.item_factors = np.array(axes)
    return np.asarray(model.recalculate_user(np.arange(damped.shape[0]), sparse.csr_matrix(damped)))
