"""What every kind of model returns, and the columns that it becomes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...runtime.arrays import Array
from .folder import Target


class Predictions(NamedTuple):
    """An array per target, of numbers or class probabilities. A row of NaN has a note on why."""

    values: Sequence[Array]
    notes: list[str]


def predicted_column(target: Target, values: Array) -> pa.Array:
    if target.classes is None:
        return pa.array(values.astype(np.float64), from_pandas=True)
    return pa.array(target.classes).take(pa.array(values.argmax(1), mask=np.isnan(values[:, 0])))


def prediction_columns(targets: list[Target], predictions: Predictions) -> dict[str, pa.Array]:
    """Every `predicted_<target>`, and then every `probability_<target>_<class>`."""
    predicted, probabilities = {}, {}
    for target, values in zip(targets, predictions.values, strict=True):
        predicted[f"predicted_{target.name}"] = predicted_column(target, values)
        for name, column in zip(target.classes or [], values.T, strict=False):
            rounded = column.astype(np.float64).round(8)
            probabilities[f"probability_{target.name}_{name}"] = pa.array(rounded, from_pandas=True)
    return predicted | probabilities
