"""The columns of `score --style-model`."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pyarrow as pa

from ...common.learning.models.predictions import prediction_columns
from ...common.learning.models.predictors import load_predictor
from ...common.learning.models.style_model import StyleModel
from ...common.lyrics.features.columns import FEATURES
from ...common.lyrics.languages.frequency_lists import NEEDS_CJK
from ...common.lyrics.text.cleaning import Lyrics
from .spec import ScoreSpec


def style_columns(
    spec: ScoreSpec, songs: Sequence[Lyrics], scores: pa.Table
) -> dict[str, pa.Array]:
    """A model learns from scores under the default options, so it is handed no others."""
    assert spec.style_model
    model = cast(StyleModel, load_predictor(spec.style_model, "style"))
    features = np.array([scores[name].to_numpy() for name in FEATURES], np.float64).T
    if spec.language or spec.lexicon or spec.rhyme_model:
        features[:] = np.nan
    elif spec.cjk:
        features[[code in NEEDS_CJK for code in scores["language"].to_pylist()]] = np.nan
    return prediction_columns(model.targets, model.predict_songs(songs, features))
