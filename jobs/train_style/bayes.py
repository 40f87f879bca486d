"""Multinomial Naive Bayes with Laplace smoothing. Its logarithms make it a linear model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...common.text.corpus import intern
from ...common.text.terms import BLOCKS, word_counts
from .examples import Examples
from .fitted import FittedModel


def fit_bayes(examples: Examples) -> FittedModel:
    corpus, labels, classes = intern(examples.songs), examples.labels, len(examples.classes)
    counts = word_counts(corpus).astype(np.float64)

    def fit(rows: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        members = sparse.csr_array(
            (np.ones(len(rows)), (labels[rows], rows)), (classes, len(labels))
        )
        uses = (members @ counts).toarray().T
        is_known = uses.any(axis=1, keepdims=True)  # A word that no row has is passed over.
        likelihoods = np.log(uses + 1) - np.log(uses.sum(0) + is_known.sum())
        return likelihoods * is_known, np.log((members.sum(axis=1) / len(rows)).clip(1e-300))

    predicted = np.zeros(len(labels), int)
    for fold in np.unique(examples.folds):
        weights, bias = fit(np.flatnonzero(examples.folds != fold))
        predicted[examples.folds == fold] = (
            counts[examples.folds == fold] @ weights + bias
        ).argmax(1)
    weights, bias = fit(np.arange(len(labels)))
    vocabulary = {block: corpus.words if block == "words" else [] for block in BLOCKS}
    others = (weights.sum(1, keepdims=True) - weights) / (classes - 1)
    importance = np.exp(weights / 2) * (weights - others)
    return FittedModel(vocabulary, {"words": weights, "bias": bias}, {}, predicted, importance)
