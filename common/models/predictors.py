"""What every kind of model can do. A folder is opened once a process, and again if it changes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..phonetics.corrections import lexicon_with
from ..storage.places import state_of
from .folder import Kind, ModelFolder, Target
from .rhyme_model import RhymeModel


class Predictions(NamedTuple):
    """Per target, a number or a chance per class for each row; NaN where a note says why not."""

    values: Sequence[NDArray[Any]]
    notes: list[str]


class Predictor(Protocol):
    targets: list[Target]

    def predict(self, rows: pa.Table) -> Predictions: ...


class _RhymePredictor:
    def __init__(self, folder: ModelFolder) -> None:
        self.targets = folder.record.targets
        self.model = RhymeModel(folder.record.settings, folder.read)

    def predict(self, rows: pa.Table) -> Predictions:
        left, right = (rows[side].fill_null("").to_pylist() for side in "ab")
        chances = self.model.score(left, right, lexicon_with(None))
        notes = np.where(np.isnan(chances), "a phrase has no word that the model can read", "")
        return Predictions([np.column_stack([1 - chances, chances])], notes.tolist())


def load_predictor(place: str, kind: Kind | None = None) -> Predictor:
    return _opened(place, kind, state_of(place))


def load_rhyme_model(place: str) -> RhymeModel:
    return cast(_RhymePredictor, load_predictor(place, "rhyme")).model


@lru_cache(maxsize=3)
def _opened(place: str, kind: Kind | None, state: str) -> Predictor:
    folder = ModelFolder(place, kind)
    if folder.record.kind == "style":
        from .style_model import StyleModel

        return StyleModel(folder.record, folder.read)
    if folder.record.kind == "tracks":
        from .tracks_model import TracksModel

        return TracksModel(folder.record, folder.read)
    return _RhymePredictor(folder)


def said_column(target: Target, values: NDArray[Any]) -> pa.Array:
    if target.classes is None:
        return pa.array(values.astype(np.float64), from_pandas=True)
    return pa.array(target.classes).take(pa.array(values.argmax(1), mask=np.isnan(values[:, 0])))


def prediction_columns(targets: list[Target], predictions: Predictions) -> dict[str, pa.Array]:
    """Every `predicted_<target>`, and then every `probability_<target>_<class>`."""
    said, chances = {}, {}
    for target, values in zip(targets, predictions.values, strict=True):
        said[f"predicted_{target.name}"] = said_column(target, values)
        for name, column in zip(target.classes or [], values.T, strict=False):
            rounded = column.astype(np.float64).round(8)
            chances[f"probability_{target.name}_{name}"] = pa.array(rounded, from_pandas=True)
    return said | chances
