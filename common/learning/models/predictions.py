"""What every kind of model returns, and the columns that it becomes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...runtime.arrays import Array
from .folder import Target

_LEAST_SHARE = 0.15  # of the strongest reason, for another to be named


class Predictions(NamedTuple):
    """An array per target, of numbers or class probabilities. A row of NaN has a note on why."""

    values: Sequence[Array]
    notes: list[str]
    reasons: Sequence[list[str]] = ()  # per target and row, where they were asked for


def strongest(shares: Mapping[str, float], best: float, most: int) -> list[str]:
    """The reasons worth naming beside one whose share is `best`, the strongest first."""
    names = (name for name, share in shares.items() if share > max(_LEAST_SHARE * best, 0))
    return sorted(names, key=lambda name: (-shares[name], name))[:most]


def chosen_classes(target: Target, probabilities: Array) -> Array:
    return np.asarray((probabilities * (target.class_weights or 1)).argmax(1))


def predicted_column(target: Target, values: Array) -> pa.Array:
    if target.classes is None:
        return pa.array(values.astype(np.float64), from_pandas=True)
    chosen = pa.array(chosen_classes(target, values), mask=np.isnan(values[:, 0]))
    return pa.array(target.classes).take(chosen)


def prediction_columns(targets: list[Target], predictions: Predictions) -> dict[str, pa.Array]:
    """Every `predicted_<target>`, every `probability_<target>_<class>`, any `because_<target>`."""
    predicted, probabilities = {}, {}
    for target, values in zip(targets, predictions.values, strict=True):
        predicted[f"predicted_{target.name}"] = predicted_column(target, values)
        for name, column in zip(target.classes or [], values.T, strict=False):
            rounded = column.astype(np.float64).round(8)
            probabilities[f"probability_{target.name}_{name}"] = pa.array(rounded, from_pandas=True)
    reasons = zip(targets, predictions.reasons, strict=False)
    because = {f"because_{target.name}": pa.array(own, pa.string()) for target, own in reasons}
    return predicted | probabilities | because
