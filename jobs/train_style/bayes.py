"""Multinomial Naive Bayes with Laplace smoothing. Its logarithms make it a linear model."""

import numpy as np
from sklearn.model_selection import PredefinedSplit
from sklearn.naive_bayes import MultinomialNB

from ...common.learning.models.terms import BLOCKS, word_counts
from ...common.lyrics.text.corpus import intern
from .examples import Examples, FittedModel


def fit_bayes(examples: Examples) -> FittedModel:
    corpus, labels = intern(examples.songs), examples.labels
    counts, predicted = word_counts(corpus).astype(np.float64), np.zeros_like(labels)
    for train, test in PredefinedSplit(examples.folds).split():
        known = counts[:, counts[train].sum(axis=0) > 0]  # Unseen words are skipped, as in use.
        predicted[test] = MultinomialNB().fit(known[train], labels[train]).predict(known[test])
    model = MultinomialNB().fit(counts, labels)
    weights, bias = model.feature_log_prob_.T, model.class_log_prior_
    vocabulary = {block: corpus.words if block == "words" else [] for block in BLOCKS}
    # A word matters to a class if it is both common there and rarer in the other classes.
    others = (weights.sum(1, keepdims=True) - weights) / (len(bias) - 1)
    importance = np.exp(weights / 2) * (weights - others)
    return FittedModel(vocabulary, {"words": weights, "bias": bias}, {}, predicted, importance)
