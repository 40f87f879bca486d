"""A trained network over a table's columns, with several outputs side by side."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from ...runtime.arrays import Array
from .folder import ModelRecord
from .onnx_session import OnnxSession
from .predictions import Predictions
from .tracks_columns import Column, network_inputs

NETWORK = "network.onnx"
_BATCH = 512


class TracksModel:
    def __init__(self, record: ModelRecord, read: Callable[[str], bytes]) -> None:
        self.targets, self._session = record.targets, OnnxSession(read(NETWORK))
        self._inputs = [Column(**column) for column in record.settings["inputs"]]
        self.outputs = [Column(**column) for column in record.settings["targets"]]

    def predict(self, rows: pa.Table) -> Predictions:
        cells, notes = [column.read(rows) for column in self._inputs], [""] * len(rows)
        for column, own in zip(self._inputs, cells, strict=True):
            fault = "is no number" if column.categories is None else "was not seen in training"
            is_missing = ~(own.values >= 0) if column.categories else np.isnan(own.values)
            for row in np.flatnonzero(is_missing).tolist():
                note = f"{column.source} {fault if own.unusable[row] else 'is missing'}"
                notes[row] = f"{notes[row]}; {note}" if notes[row] else note
        inputs = network_inputs(self._inputs, cells)
        ends = np.cumsum([len(column.categories or [column.name]) for column in self.outputs])
        outputs = np.empty((len(rows), ends[-1]))
        for start in range(0, len(rows), _BATCH):
            some = slice(start, start + _BATCH)
            outputs[some] = self._session(**{name: one[some] for name, one in inputs.items()})
        parts = np.split(outputs, ends[:-1], axis=1)
        return Predictions(list(map(_in_own_units, self.outputs, parts)), notes)


def _in_own_units(column: Column, outputs: Array) -> Array:
    """The network predicts a number from 0 to 1, which stands for its range in training."""
    if column.categories is not None:
        return outputs
    low, high = column.quantiles[0], column.quantiles[-1]
    return np.asarray(low + outputs[:, 0] * (high - low))
