"""Classification and regression metrics, each beside a baseline. Rows are added in batches."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...batch.job.job import Json
from ...runtime.arrays import Array
from ..models.folder import Target


class Metric(NamedTuple):
    target: str
    name: str
    label: str | None  # the class
    value: float | None
    baseline: float | None


class ClassMetrics:
    """The baseline always predicts the commonest class of the rows that were added."""

    def __init__(self, target: Target) -> None:
        self.target, self._pairs = target, Counter[tuple[str, str]]()

    def add(self, true: pa.Array, predicted: pa.Array) -> None:
        self._pairs.update(zip(*_complete(true, predicted), strict=True))

    def add_counts(self, counts: Array) -> None:
        """Add a confusion matrix: true classes in rows, predicted ones in columns."""
        classes = self.target.classes or []
        for true, predicted in zip(*np.nonzero(counts), strict=True):
            self._pairs[classes[true], classes[predicted]] += int(counts[true, predicted])

    @property
    def rows(self) -> int:
        return self._pairs.total()

    def confusion(self, most: int) -> tuple[list[str], NDArray[np.int64]]:
        """The commonest classes, and their confusion matrix."""
        true, predicted, _ = self._totals()
        classes = sorted(name for name, _ in (true + predicted).most_common(most))
        return classes, np.array([[self._pairs[a, b] for b in classes] for a in classes])

    def _totals(self) -> tuple[Counter[str], Counter[str], Counter[str]]:
        """For each class: its true rows, its predictions, and its right predictions."""
        true, predicted, right = Counter[str](), Counter[str](), Counter[str]()
        for (one, other), count in sorted(self._pairs.items()):
            true[one] += count
            predicted[other] += count
            right[one] += count * (one == other)
        return true, predicted, right

    def table(self) -> list[Metric]:
        """Macro-F1 is the mean over the classes that occur among the true values."""
        true, predicted, right = self._totals()
        usual, most = true.most_common(1)[0]
        f1 = {name: 2 * right[name] / (true[name] + predicted[name]) for name in true}
        usual_f1, share = 2 * most / (most + self.rows), most / self.rows
        metrics: list[tuple[str, str | None, float | None, float | None]] = [
            ("rows", None, self.rows, None),
            ("accuracy", None, right.total() / self.rows, share),
            ("macro_f1", None, sum(f1.values()) / len(true), usual_f1 / len(true)),
        ]
        for name in true:
            precision = right[name] / predicted[name] if predicted[name] else None
            is_usual = name == usual
            metrics += [
                ("rows", name, true[name], None),
                ("precision", name, precision, share if is_usual else None),
                ("recall", name, right[name] / true[name], float(is_usual)),
                ("f1", name, f1[name], usual_f1 * is_usual),
            ]
        return [Metric(self.target.name, *metric) for metric in metrics]

    def summary(self) -> str:
        _, accuracy, f1 = self.table()[:3]
        return (
            f"accuracy {accuracy.value:.3f} (majority baseline {accuracy.baseline:.3f}), "
            f"macro-F1 {f1.value:.3f} ({f1.baseline:.3f}), on {self.rows:,} rows"
        )

    def failure(self) -> str | None:
        true, predicted, right = self._totals()
        if len(predicted) == 1 < len(true):
            return "predicts one class for every row, and does not beat the majority baseline"
        is_better = right.total() > max(true.values())
        return None if is_better else "does not beat the majority baseline"


class NumberMetrics:
    """The baseline always predicts the mean of the training rows."""

    def __init__(self, target: Target) -> None:
        self.target, self.rows, self._sums = target, 0, np.zeros(5)

    def add(self, true: pa.Array, predicted: pa.Array) -> None:
        true, predicted = _complete(true, predicted)
        off, spread = true - predicted, true - float(self.target.usual)
        self._sums += np.sum([off**2, abs(off), spread**2, abs(spread), spread], axis=1)
        self.rows += len(true)

    def table(self) -> list[Metric]:
        squared, error, usual_squared, usual_error, shift = (self._sums / self.rows).tolist()
        variance = usual_squared - shift**2
        r2 = [
            1 - mean / variance if variance > 1e-12 * usual_squared else None
            for mean in (squared, usual_squared)
        ]
        return [
            Metric(self.target.name, "rows", None, self.rows, None),
            Metric(self.target.name, "r2", None, *r2),
            Metric(self.target.name, "mean_error", None, error, usual_error),
        ]

    def summary(self) -> str:
        _, r2, error = self.table()
        fit = "" if r2.value is None else f"R² {r2.value:.3f} (baseline {r2.baseline:.3f}), "
        return f"{fit}mean error {error.value:.4g} ({error.baseline:.4g}), on {self.rows:,} rows"

    def failure(self) -> str | None:
        r2 = self.table()[1].value
        return None if r2 and r2 > 0 else "does not beat the baseline of the mean"


Metrics = ClassMetrics | NumberMetrics


def metrics_for(target: Target) -> Metrics:
    return NumberMetrics(target) if target.classes is None else ClassMetrics(target)


def _complete(true: pa.Array, predicted: pa.Array) -> list[Array]:
    """Both columns, less the rows that lack either value."""
    return list(map(np.asarray, pa.table([true, predicted], ["a", "b"]).drop_null().columns))


def as_json(metrics: Metrics) -> Json:
    return {row.name: row.value for row in metrics.table() if row.label is None}


def baseline_warning(metrics: Iterable[Metrics]) -> str | None:
    failures = [f"{failure} for {one.target.name}" for one in metrics if (failure := one.failure())]
    return f"Warning: the model {'; it '.join(failures)}." if failures else None
