"""How well predictions agree with the truth, beside always guessing the usual value."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..contract.job import Json
from .folder import Target


class Figure(NamedTuple):
    target: str
    figure: str
    label: str | None  # the class
    value: float | None
    baseline: float | None


class ClassFigures:
    """Rows can be added in any number of steps."""

    def __init__(self, target: Target) -> None:
        self.target, self._pairs = target, Counter[tuple[str, str]]()

    def add(self, true: Sequence[str], said: Sequence[str]) -> None:
        self._pairs.update(zip(true, said, strict=True))

    def add_counts(self, counts: NDArray[Any]) -> None:
        """A row per true class and a column per predicted one, in the target's order."""
        classes = self.target.classes or []
        for true, said in zip(*np.nonzero(counts), strict=True):
            self._pairs[classes[true], classes[said]] += int(counts[true, said])

    @property
    def rows(self) -> int:
        return self._pairs.total()

    def confusion(self, most: int) -> tuple[list[str], NDArray[np.int64]]:
        """The commonest classes, and how often each is taken for each."""
        true, said, _ = self._totals()
        classes = sorted(name for name, _ in (true + said).most_common(most))
        return classes, np.array([[self._pairs[a, b] for b in classes] for a in classes])

    def _totals(self) -> tuple[Counter[str], Counter[str], Counter[str]]:
        true, said, right = Counter[str](), Counter[str](), Counter[str]()
        for (one, other), count in sorted(self._pairs.items()):
            true[one] += count
            said[other] += count
            right[one] += count * (one == other)
        return true, said, right

    def table(self) -> list[Figure]:
        """Macro-F1 is over the classes that occur. The baseline says the commonest of them."""
        true, said, right = self._totals()
        usual, most = true.most_common(1)[0]
        f1 = {name: 2 * right[name] / (true[name] + said[name]) for name in true}
        usual_f1, share = 2 * most / (most + self.rows), most / self.rows
        figures: list[tuple[str, str | None, float | None, float | None]] = [
            ("rows", None, self.rows, None),
            ("accuracy", None, right.total() / self.rows, share),
            ("macro_f1", None, sum(f1.values()) / len(true), usual_f1 / len(true)),
        ]
        for name in true:
            precision, is_usual = right[name] / said[name] if said[name] else None, name == usual
            figures += [
                ("rows", name, true[name], None),
                ("precision", name, precision, share if is_usual else None),
                ("recall", name, right[name] / true[name], float(is_usual)),
                ("f1", name, f1[name], usual_f1 * is_usual),
            ]
        return [Figure(self.target.name, *figure) for figure in figures]

    def summary(self) -> str:
        _, accuracy, f1 = self.table()[:3]
        return (
            f"accuracy {accuracy.value:.3f} (majority baseline {accuracy.baseline:.3f}), "
            f"macro-F1 {f1.value:.3f} ({f1.baseline:.3f}), on {self.rows:,} rows"
        )

    def failure(self) -> str | None:
        true, said, right = self._totals()
        if len(said) == 1 < len(true):
            return "predicts one class for every row, and does not beat the majority baseline"
        return (
            "does not beat the majority baseline" if right.total() <= max(true.values()) else None
        )


class NumberFigures:
    """The baseline says the mean of the training rows."""

    def __init__(self, target: Target) -> None:
        self.target, self.rows, self._sums = target, 0, np.zeros(5)

    def add(self, true: NDArray[Any], said: NDArray[Any]) -> None:
        off, spread = true - said, true - float(self.target.usual)
        self._sums += np.sum([off**2, abs(off), spread**2, abs(spread), spread], axis=1)
        self.rows += len(true)

    def table(self) -> list[Figure]:
        squared, error, usual_squared, usual_error, shift = (self._sums / self.rows).tolist()
        variance = usual_squared - shift**2
        r2 = [
            1 - mean / variance if variance > 1e-12 * usual_squared else None
            for mean in (squared, usual_squared)
        ]
        return [
            Figure(self.target.name, "rows", None, self.rows, None),
            Figure(self.target.name, "r2", None, *r2),
            Figure(self.target.name, "mean_error", None, error, usual_error),
        ]

    def summary(self) -> str:
        _, r2, error = self.table()
        fit = "" if r2.value is None else f"R² {r2.value:.3f} (baseline {r2.baseline:.3f}), "
        return f"{fit}mean error {error.value:.4g} ({error.baseline:.4g}), on {self.rows:,} rows"

    def failure(self) -> str | None:
        r2 = self.table()[1].value
        return None if r2 and r2 > 0 else "does not beat the baseline of the mean"


Figures = ClassFigures | NumberFigures


def figures_for(target: Target) -> Figures:
    return NumberFigures(target) if target.classes is None else ClassFigures(target)


def add_rows(figures: Figures, true: pa.Array, said: pa.Array) -> None:
    """Those that have both values."""
    true, said = pa.table([true, said], ["true", "said"]).drop_null().columns
    if isinstance(figures, ClassFigures):
        figures.add(true.to_pylist(), said.to_pylist())
    else:
        figures.add(true.to_numpy(), said.to_numpy())


def as_json(figures: Figures) -> Json:
    return {row.figure: row.value for row in figures.table() if row.label is None}


def verdict(figures: Sequence[Figures]) -> str | None:
    failures = [f"{failure} for {one.target.name}" for one in figures if (failure := one.failure())]
    return f"Warning: the model {'; it '.join(failures)}." if failures else None
