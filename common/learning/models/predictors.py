"""Opens a model of any kind: once in a process, and again if its folder changes."""

from functools import lru_cache
from typing import Protocol, cast

import pyarrow as pa

from ...batch.storage.paths import state_of
from .folder import Kind, ModelFolder, Target
from .predictions import Predictions
from .rhyme_model import RhymeModel


class Predictor(Protocol):
    targets: list[Target]

    def predict(self, rows: pa.Table, explain: bool = False) -> Predictions: ...


def load_predictor(place: str, kind: Kind | None = None) -> Predictor:
    return _opened(place, kind, state_of(place))


def load_rhyme_model(place: str) -> RhymeModel:
    return cast(RhymeModel, load_predictor(place, "rhyme"))


@lru_cache(maxsize=3)
def _opened(place: str, kind: Kind | None, state: str) -> Predictor:
    folder = ModelFolder(place, kind)
    # These two load SciPy, so they are imported only where they are used.
    if folder.record.kind == "style":
        from .style_model import StyleModel

        return StyleModel(folder.record, folder.read)
    if folder.record.kind == "tracks":
        from .tracks_model import TracksModel

        return TracksModel(folder.record, folder.read)
    return RhymeModel(folder.record, folder.read)
