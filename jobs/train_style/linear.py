"""Logistic regression on terms, their main topics, lyric features and perhaps an encoder."""

import warnings
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.utils.extmath import randomized_svd

from ...common.batch.job.job import Context
from ...common.learning.models.encoder import Encoder
from ...common.learning.models.style_model import lyric_features, rank_splines
from ...common.learning.models.terms import BLOCKS, Terms, fit_tfidf
from ...common.lyrics.features.columns import FEATURES
from ...common.runtime.arrays import Array
from .examples import Examples, FittedModel

# Each block's squared length in a row. The larger, the less its weights are regularised.
_SHARES = {"words": 1, "pairs": 1, "characters": 2, "shapes": 1, "features": 0.3, "encoder": 1.5}
_TOPICS, _TOPIC_SHARE, _ROWS_PER_TOPIC = 100, 0.3, 20
_STRENGTHS = (0.5, 2, 8, 32)  # scikit-learn's C
_MOST_TERMS, _MOST_WEIGHTS = 60_000, 3_000_000  # in a block
_ENOUGH_TO_VALIDATE = 5000  # rows; further folds would only cost time
_AT_ONCE = 1000
_CALIBRATION_SLACK = 0.05


def fit_linear(examples: Examples, encoder: Encoder | None, context: Context) -> FittedModel:
    def report(activity: str) -> None:
        context.check_cancelled()
        context.report(activity)

    report("counting terms")
    terms = Terms.learn(examples.songs, min(_MOST_TERMS, _MOST_WEIGHTS // len(examples.classes)))
    blocks, arrays = _featurize(examples, terms, encoder, report)
    sizes = {name: block.shape[1] for name, block in blocks.items()}
    scales = np.repeat([_scale(name, blocks[name]) for name in sizes], list(sizes.values()))
    rows = sparse.hstack([blocks.pop(name) for name in sizes], "csr", np.float32)
    rows.data *= scales[rows.indices]
    topics = _topics(rows, sum(sizes[block] for block in BLOCKS[:3]))
    rows = sparse.hstack([rows, rows @ topics], "csr", np.float32)

    strength, logits = _validate(examples, rows, report)
    validated = ~np.isnan(logits[:, 0])
    sharpness, shift = _calibrate(logits[validated], examples.labels[validated], examples.labels)
    report("fitting on all rows")
    weights, bias = _fit(_regression(), strength, examples, rows, np.arange(rows.shape[0]))
    weights = (weights[: len(scales)] + topics @ weights[len(scales) :]) * scales[:, None]
    parts = np.split((sharpness * weights).astype(np.float32), np.cumsum(list(sizes.values()))[:-1])
    arrays |= dict(zip(sizes, parts, strict=True)) | {"bias": sharpness * (bias + shift)}
    predicted = np.where(validated, (logits + shift).argmax(1), -1)
    settings = {"strength": strength, "temperature": round(1 / sharpness, 3), "features": FEATURES}
    return FittedModel(terms.vocabulary, arrays, settings, predicted, arrays["words"])


def _featurize(
    examples: Examples, terms: Terms, encoder: Encoder | None, report: Callable[[str], None]
) -> tuple[dict[str, Any], dict[str, Array]]:
    """Each block's matrix; and the IDF and quantiles that predicting needs to build them again."""
    found: dict[str, list[Any]] = {}
    for start in range(0, len(examples.texts), _AT_ONCE):
        report(f"describing songs: {start:,} of {len(examples.texts):,}")
        songs = examples.songs[start : start + _AT_ONCE]
        texts = examples.texts[start : start + _AT_ONCE]
        some = terms.count(songs) | {"features": lyric_features(texts, FEATURES)}
        if encoder:
            some["encoder"] = encoder.encode([song.text() for song in songs])
        for name, block in some.items():
            found.setdefault(name, []).append(block)
    blocks, arrays = {}, {}
    for name in BLOCKS:
        blocks[name], arrays[f"{name}.rarity"] = fit_tfidf(sparse.vstack(found.pop(name), "csr"))
    features = np.vstack(found["features"])
    known = np.where(np.isnan(features).all(0), 0, features)
    arrays["features.quantiles"] = np.nanquantile(known, np.linspace(0, 1, 31), axis=0)
    blocks["features"] = sparse.csr_array(rank_splines(features, arrays["features.quantiles"]))
    if encoder:
        blocks["encoder"] = sparse.csr_array(np.vstack(found["encoder"]))
    return blocks, arrays


def _scale(name: str, block: sparse.csr_array) -> float:
    length = np.square(block.data).sum() / block.shape[0]
    return float(np.sqrt(_SHARES[name] / length)) if length else 0


def _topics(rows: sparse.csr_array, terms: int) -> Array:
    """The terms' main SVD axes. Added as features, they ease the penalty along those axes."""
    count = min(_TOPICS, rows.shape[0] // _ROWS_PER_TOPIC, terms // _ROWS_PER_TOPIC)
    topics = np.zeros((rows.shape[1], count), np.float32)
    if count:
        _, sizes, axes = randomized_svd(rows[:, :terms], count + 1, n_iter=2, random_state=0)
        # The first axis is close to the mean song, and is left out.
        spread = np.sqrt(_TOPIC_SHARE * rows.shape[0] / count)
        topics[:terms] = axes[1:].T * spread / np.maximum(sizes[1:], 0.01 * sizes[0])
    return topics


def _regression() -> LogisticRegression:
    return LogisticRegression(max_iter=60, tol=3e-4, warm_start=True)


def _fit(
    model: LogisticRegression, strength: float, examples: Examples, rows: Any, chosen: Array
) -> tuple[Array, Array]:
    """Fit on the `chosen` rows. Classes weigh the same, and an artist the root of their songs."""
    labels, classes = examples.labels[chosen], len(examples.classes)
    songs = Counter(artists := [examples.artists[row] for row in chosen])
    sample_weight = np.array([songs[name] ** -0.5 if name else 1.0 for name in artists])
    sample_weight /= np.bincount(labels)[labels]
    weights, bias = np.zeros((rows.shape[1], classes), np.float32), np.full(classes, -5.0)
    if len(present := np.unique(labels)) == 1:
        bias[present] = 0
        return weights, bias
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        model.set_params(C=strength).fit(rows[chosen], labels, sample_weight / sample_weight.mean())
    # For two classes scikit-learn keeps one vector: their difference.
    sides = np.array([-0.5, 0.5]) if len(present) == 2 else 1
    weights[:, present], bias[present] = model.coef_.T * sides, model.intercept_ * sides
    return weights, bias


def _validate(examples: Examples, rows: Any, report: Callable[[str], None]) -> tuple[float, Array]:
    """The best strength, and its logits for the rows that were held out; NaN for the others."""
    sizes = np.bincount(examples.folds)
    models = [_regression() for earlier in sizes.cumsum() - sizes if earlier < _ENOUGH_TO_VALIDATE]
    tried: list[tuple[float, float, Array]] = []
    for strength in _STRENGTHS:
        logits = np.full((rows.shape[0], len(examples.classes)), np.nan)
        for fold, model in enumerate(models):
            report(f"validating: strength {strength:g}, fold {fold + 1} of {len(models)}")
            inside = examples.folds == fold
            weights, bias = _fit(model, strength, examples, rows, np.flatnonzero(~inside))
            logits[inside] = rows[inside] @ weights + bias
        validated = examples.folds < len(models)
        loss, _ = _fit_temperature(logits[validated], examples.labels[validated])
        tried.append((loss, strength, logits))
        if len(tried) > 1 and tried[-1][0] > tried[-2][0] - 0.002:
            break
    return min(tried, key=lambda one: one[0])[1:]


def _fit_temperature(logits: Array, labels: Array) -> tuple[float, float]:
    """Temperature scaling: the lowest log loss, and the factor on the logits that gives it."""
    # Platt's label smoothing keeps the factor finite when every prediction is right.
    smoothing = 1 / (len(labels) + 2)

    def loss(factor: float) -> float:
        probabilities = log_softmax(factor * logits, axis=1)
        right = probabilities[np.arange(len(labels)), labels].mean()
        return -float((1 - smoothing) * right + smoothing * probabilities.mean())

    best = minimize_scalar(loss, bounds=(0.02, 20), method="bounded")
    return best.fun, best.x


def _calibrate(logits: Array, labels: Array, all_labels: Array) -> tuple[float, Array]:
    """A factor, and a shift toward the class priors: the best in F1 of the well calibrated."""
    sizes, tried = np.log(np.bincount(all_labels)), []
    for share in (0, 0.25, 0.5, 0.75, 1):
        sharpness = _fit_temperature(logits, labels)[1]
        shift = share * (sizes - sizes.mean()) / max(sharpness, 0.2)
        f1 = f1_score(labels, (logits + shift).argmax(1), average="macro")
        tried.append((*_fit_temperature(logits + shift, labels), f1, shift))
    lowest = min(loss for loss, *_ in tried)
    calibrated = [one for one in tried if one[0] <= lowest * (1 + _CALIBRATION_SLACK)]
    _, sharpness, _, shift = max(calibrated, key=lambda one: one[2])
    return sharpness, shift
