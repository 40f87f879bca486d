"""Favours rare classes in a model's choice, and leaves its probabilities as they are."""

import numpy as np
from sklearn.metrics import f1_score

from ...runtime.arrays import Array

_POWERS = (0, 0.2, 0.4, 0.6)
_LEAST_GAIN = 0.005
_ROUNDS, _STEADYING = 8, 5  # the latter in rows, so that a few cannot move a weight far


def class_weights(probabilities: Array, labels: Array, accuracy_worth: float) -> list[float] | None:
    """A power of each class's rarity, if that gains on these held-out rows.

    The gain is that in macro-F1, plus `accuracy_worth` times that in accuracy.
    """
    shares = probabilities.mean(0, dtype=np.float64)
    shares += 0.01 / len(shares)  # so that a very rare class is not favoured too far
    scores = []
    for power in _POWERS:
        chosen = (probabilities * shares**-power).argmax(1)
        f1 = f1_score(labels, chosen, average="macro")
        scores.append(f1 + accuracy_worth * np.mean(chosen == labels))
    if max(scores) < scores[0] + _LEAST_GAIN:
        return None
    weights = (shares / shares.max()) ** -_POWERS[np.argmax(scores)]
    return list(weights.round(4).tolist())


def f1_class_weights(probabilities: Array) -> list[float]:
    """Weights for the macro-F1 that calibrated probabilities expect. Labels would only add noise.

    Choosing a class adds (probability - its F1 / 2) / (its rows + its choices) to that figure. The
    weights are those under which each class is chosen as often as by the largest such gain.
    """
    rows, classes = probabilities.shape
    expected, chosen = probabilities.sum(0, dtype=np.float64), probabilities.argmax(1)
    for _ in range(_ROUNDS):
        sizes = 1 + expected + np.bincount(chosen, minlength=classes)
        half_f1 = np.bincount(chosen, probabilities[np.arange(rows), chosen], classes) / sizes
        chosen = ((probabilities - half_f1) / sizes).argmax(1)
    wanted, weights = np.bincount(chosen, minlength=classes), np.ones(classes)
    for _ in range(4 * _ROUNDS):
        counts = np.bincount((probabilities * weights).argmax(1), minlength=classes)
        weights *= ((wanted + _STEADYING) / (counts + _STEADYING)) ** 0.25
    return list((weights / weights.min()).round(4).tolist())
