"""What an item's lyrics say of it: term vectors, their main topics, and our lyric features."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ...common.batch.job.job import Context
from ...common.learning.models.style_model import lyric_features
from ...common.learning.models.terms import BLOCKS, Terms, fit_tfidf
from ...common.lyrics.features.columns import FEATURES
from ...common.lyrics.text.cleaning import clean
from ...common.runtime.arrays import Array

_SONGS_FOR_TERMS, _MOST_TERMS = 5000, 40_000
_MOST_SONGS_WITH_CHARACTERS = 10_000  # Runs of characters take five times the memory of the rest.
_TOPICS, _AT_ONCE = 32, 500


class LyricFeatures(NamedTuple):
    blocks: dict[str, Any]
    topics: dict[str, Array]
    features: dict[str, Array]


def describe_lyrics(
    lyrics: pa.ChunkedArray, with_features: bool, context: Context
) -> LyricFeatures:
    if not len(present := lyrics.drop_null()):
        return LyricFeatures({}, {}, {})
    sample = present[:: -(-len(present) // _SONGS_FOR_TERMS)]
    vocabulary = dict(Terms.learn(list(map(clean, sample.to_pylist())), _MOST_TERMS).vocabulary)
    if len(present) > _MOST_SONGS_WITH_CHARACTERS:
        vocabulary["characters"] = []
    terms, counts, features = Terms(vocabulary), [], []
    for start in range(0, len(lyrics), _AT_ONCE):
        context.check_cancelled()
        context.report(f"describing lyrics: {start:,} of {len(lyrics):,} items")
        texts = lyrics[start : start + _AT_ONCE].fill_null("").to_pylist()
        counts.append(terms.count(list(map(clean, texts))))
        features += [lyric_features(texts, FEATURES)] if with_features else []
    vectors = {}
    for block in BLOCKS:
        vectors[block], _ = fit_tfidf(sparse.vstack([some.pop(block) for some in counts], "csr"))
    topics = _topics(vectors["words"], list(vocabulary["words"]))
    blocks = {"shapes": vectors.pop("shapes")}
    blocks["text"] = sparse.hstack(list(vectors.values()), "csr") * np.float32(len(vectors) ** -0.5)
    named = dict(zip(FEATURES, np.vstack(features).T, strict=True)) if features else {}
    return LyricFeatures({name: one for name, one in blocks.items() if one.nnz}, topics, named)


def _topics(vectors: sparse.csr_array, words: list[str]) -> dict[str, Array]:
    """Each song's place on the main SVD axes, which are named after their two top words."""
    has_words = np.diff(vectors.indptr) > 0
    count = min(_TOPICS, int(has_words.sum()) - 1, len(words) - 1)
    if count < 1:
        return {}
    _, sizes, axes = randomized_svd(vectors, count + 1, random_state=0, transpose=False)
    axes = axes[sizes > 1e-3 * sizes[0]][1:]  # The first is close to the mean song.
    values = np.where(has_words[:, None], vectors @ axes.T, np.nan)
    return {
        "_".join(["topic", str(number), *(words[word] for word in np.argsort(-axis)[:2])]): column
        for number, (axis, column) in enumerate(zip(axes, values.T, strict=True), 1)
    }
