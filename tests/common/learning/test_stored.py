"""Models of every format still predict. Only the files that this needs are kept."""

from pathlib import Path

import pyarrow as pa
import pytest

from versemill.common.learning.models.predictions import prediction_columns
from versemill.common.learning.models.predictors import load_predictor

CASES = {
    "rhyme": ({"a": ["night", "night"], "b": ["light", "dog"]}, "rhyme", ["1", "0"]),
    "style": ({"lyrics": ["salt on the sail", "dust on the wheel"]}, "theme", ["sea", "=road"]),
    "tracks": ({"energy": ["0", "1"], "label": ["label 3", "label 33"]}, "genre", ["folk", "hit"]),
}


@pytest.mark.parametrize("folder", sorted(Path(__file__).with_name("stored").glob("*/*")))
def test_stored_models(folder):
    columns, target, wanted = CASES[folder.name]
    model = load_predictor(str(folder))
    found = prediction_columns(model.targets, model.predict(pa.table(columns)))
    assert found[f"predicted_{target}"].to_pylist() == wanted
    if folder.name != "rhyme":
        assert all(model.predict(pa.table(columns), explain=True).reasons[0])
