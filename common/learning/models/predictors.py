"""Opens a model of any kind: once in a process, and again if its folder changes."""

from functools import lru_cache
from typing import Protocol, cast

import numpy as np
import pyarrow as pa

from ...lyrics.languages.english import ENGLISH
from ...storage.paths import state_of
from .folder import Kind, ModelFolder, Target
from .predictions import Predictions
from .rhyme_model import RhymeModel


class Predictor(Protocol):
    targets: list[Target]

    def predict(self, rows: pa.Table) -> Predictions: ...


class _RhymePredictor:
    def __init__(self, folder: ModelFolder) -> None:
        self.targets = folder.record.targets
        self.model = RhymeModel(folder.record.settings, folder.read)

    def predict(self, rows: pa.Table) -> Predictions:
        left, right = (rows[side].fill_null("").to_pylist() for side in "ab")
        probabilities = self.model.score(left, right, ENGLISH.lexicon())
        notes = np.where(
            np.isnan(probabilities), "a phrase has no word that the model can read", ""
        )
        return Predictions([np.column_stack([1 - probabilities, probabilities])], notes.tolist())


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
