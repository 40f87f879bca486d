"""A linear model of lyrics: a weight per class for each term, lyric feature and encoder output."""

import json
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
from safetensors.numpy import load
from scipy.special import softmax

from ...lyrics.features.scoring import Options, prepare, score_lyrics
from ...lyrics.text.cleaning import clean
from ...runtime.arrays import Array
from .encoder import Encoder
from .folder import WEIGHTS, ModelRecord
from .predictions import Predictions
from .terms import Terms, apply_tfidf

VOCABULARY = "vocabulary.json"
_SONGS_AT_ONCE = 1000


def lyric_features(texts: Sequence[str], names: Sequence[str]) -> Array:
    prepare(False)
    scores = score_lyrics(texts, Options())
    return np.column_stack([scores[name] for name in names])


def rank_splines(features: Array, quantiles: Array) -> Array:
    """Four linear B-splines of each feature's rank, so that its effect can curve. NaN gives 0."""
    levels = np.linspace(0, 3, len(quantiles))
    ranks = [
        np.interp(one, knots, levels) for one, knots in zip(features.T, quantiles.T, strict=True)
    ]
    heights = (1 - abs(np.array(ranks).T[:, :, None] - np.arange(4))).clip(0)
    centred = (heights - np.array([1, 2, 2, 1]) / 6).reshape(len(features), 4 * len(ranks))
    return np.asarray(np.nan_to_num(centred), np.float32)


class StyleModel:
    def __init__(self, record: ModelRecord, read: Callable[[str], bytes]) -> None:
        self.targets, self._settings = record.targets, record.settings
        self._terms, self._arrays = Terms(json.loads(read(VOCABULARY))), load(read(WEIGHTS))
        self._encoder = Encoder(read) if "encoder" in self._arrays else None

    def predict(self, rows: pa.Table) -> Predictions:
        texts = rows["lyrics"].fill_null("").to_pylist()
        probabilities, notes = np.empty((len(texts), len(self._arrays["bias"]))), []
        for start in range(0, len(texts), _SONGS_AT_ONCE):
            some = slice(start, start + _SONGS_AT_ONCE)
            probabilities[some], own = self._probabilities(texts[some])
            notes += own
        return Predictions([probabilities], notes)

    def _probabilities(self, texts: list[str]) -> tuple[Array, list[str]]:
        songs, arrays = list(map(clean, texts)), self._arrays
        logits, counts = np.tile(arrays["bias"], (len(songs), 1)), self._terms.count(songs)
        for block in counts:
            if (idf := arrays.get(f"{block}.rarity")) is not None:  # Naive Bayes has none.
                counts[block] = apply_tfidf(counts[block], idf)
        logits += sum(counts[block] @ arrays[block] for block in counts if block in arrays)
        if "features" in arrays:
            features = lyric_features(texts, self._settings["features"])
            logits += rank_splines(features, arrays["features.quantiles"]) @ arrays["features"]
        if self._encoder:
            logits += self._encoder.encode([song.text() for song in songs]) @ arrays["encoder"]
        probabilities = softmax(logits, axis=1)
        probabilities[[not song.lines for song in songs]] = np.nan
        notes = [
            song.absence or ("" if known else "the model knows none of the song's words")
            for song, known in zip(songs, np.diff(counts["words"].indptr), strict=True)
        ]
        return probabilities, notes
