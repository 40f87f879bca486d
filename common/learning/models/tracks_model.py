"""A trained network over a table's columns, with several outputs side by side."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from ...batch.tables.layout import plain
from ...runtime.arrays import Array
from .folder import ModelRecord, Target
from .onnx_session import OnnxSession
from .predictions import Predictions, chosen_classes, strongest
from .tracks_columns import Column, network_inputs

NETWORK = "network.onnx"
_BATCH = 512
_MOST_REASONS = 4


class TracksModel:
    def __init__(self, record: ModelRecord, read: Callable[[str], bytes]) -> None:
        self.targets, self._session = record.targets, OnnxSession(read(NETWORK))
        self._inputs = [Column(**column) for column in record.settings["inputs"]]
        self.outputs = [Column(**column) for column in record.settings["targets"]]

    def predict(self, rows: pa.Table, explain: bool = False) -> Predictions:
        cells, notes = [column.read(rows) for column in self._inputs], [""] * len(rows)
        for column, own in zip(self._inputs, cells, strict=True):
            fault = "is no number" if column.categories is None else "was not seen in training"
            is_missing = ~(own.values >= 0) if column.categories else np.isnan(own.values)
            for row in np.flatnonzero(is_missing).tolist():
                note = f"{column.source} {fault if own.unusable[row] else 'is missing'}"
                notes[row] = f"{notes[row]}; {note}" if notes[row] else note
        inputs = network_inputs(self._inputs, cells)
        values = self._run(inputs)
        return Predictions(values, notes, self._reasons(rows, inputs, values) if explain else ())

    def _run(self, inputs: dict[str, Array]) -> list[Array]:
        ends = np.cumsum([len(column.categories or [column.name]) for column in self.outputs])
        outputs = np.empty((len(inputs["known"]), ends[-1]))
        for start in range(0, len(outputs), _BATCH):
            some = slice(start, start + _BATCH)
            outputs[some] = self._session(**{name: one[some] for name, one in inputs.items()})
        return list(map(_in_own_units, self.outputs, np.split(outputs, ends[:-1], axis=1)))

    def _reasons(
        self, rows: pa.Table, inputs: dict[str, Array], values: list[Array]
    ) -> list[list[str]]:
        """An input's share is what changes without it: the network has learnt to miss any one."""
        numbers = [one for one in self._inputs if one.categories is None]
        categories = [one for one in self._inputs if one.categories is not None]
        shares = np.zeros((len(self.targets), len(rows), len(self._inputs)))
        places = [("known", at) for at in range(len(numbers))]
        places += [("categories", at) for at in range(len(categories))]
        for place, (name, at) in enumerate(places):
            masked = inputs[name].copy()
            masked[:, at] = 0
            without = self._run(inputs | {name: masked})
            shares[:, :, place] = list(map(_support, self.targets, values, without))
        cells = [
            [f"{one.source} = {cell}" for cell in rows[plain(one.source)].to_pylist()]
            for one in (*numbers, *categories)
        ]
        names = list(zip(*cells, strict=True))
        return [list(map(_named, names, own.tolist())) for own in shares]


def _support(target: Target, values: Array, without: Array) -> Array:
    """How much an input adds to the chosen class, or moves a number away from the mean."""
    if target.classes is None:
        return np.asarray((values - without) * np.sign(values - float(target.usual)))
    return np.asarray((values - without)[np.arange(len(values)), chosen_classes(target, values)])


def _named(names: Sequence[str], shares: list[float]) -> str:
    return ", ".join(strongest(dict(zip(names, shares, strict=True)), max(shares), _MOST_REASONS))


def _in_own_units(column: Column, outputs: Array) -> Array:
    """The network predicts a number from 0 to 1, which stands for its range in training."""
    if column.categories is not None:
        return outputs
    low, high = column.quantiles[0], column.quantiles[-1]
    return np.asarray(low + outputs[:, 0] * (high - low))
