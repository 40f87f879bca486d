"""Favours rare classes in a model's choice, and leaves its probabilities as they are."""

import numpy as np
from sklearn.metrics import f1_score

from ...runtime.arrays import Array

_POWERS = (0, 0.2, 0.4, 0.6)
_LEAST_GAIN = 0.005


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
