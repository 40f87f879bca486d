"""The default method: logistic regression and Naive Bayes, mixed to suit each length of text."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.special import log_softmax, softmax

from ...common.learning.models.encoder import Encoder
from ...common.learning.models.plain_songs import plain_songs
from ...common.learning.models.song_structure import STRUCTURE
from ...common.learning.models.style_inputs import (
    PARTS,
    Blocks,
    Describer,
    known_length,
    part_logits,
    scaled,
)
from ...common.learning.models.terms import Terms
from ...common.learning.training.class_weights import f1_class_weights
from ...common.learning.training.workspace import Workspace
from ...common.lyrics.features.registry import FEATURES
from ...common.lyrics.form.songs import Form
from ...common.runtime.arrays import Array
from .bayes import tfidf_bayes
from .calibration import HeldOut, calibrate, excerpts
from .examples import Examples, FittedModel, Judged
from .inputs import AT_ONCE, Inputs, Report
from .regression import Regression
from .songs import corpora, slices, songs_at

Weights = dict[str, Array]
Batch = tuple[Array, Blocks, Array]  # some texts' places among all, their blocks and their lengths
_STRENGTHS = (0.7, 3, 12, 48)  # scikit-learn's C
_MOST_TERMS, _MOST_WEIGHTS = 60_000, 3_000_000  # in a block
_ENOUGH_TO_VALIDATE = 3000  # rows; each further fold would cost several fits
_MOST_TO_CALIBRATE = 5000
_EXCERPTS_WANTED, _MOST_EXCERPTS = 2000, 10  # in all, and of one song
_EXCERPT_WEIGHT = 0.2  # so that whole songs decide the lengths that they share with excerpts


def fit_linear(
    examples: Examples, encoder: Encoder | None, seed: int, workspace: Workspace
) -> FittedModel:
    def report(activity: str) -> None:
        workspace.context.check_cancelled()
        workspace.context.report(activity)

    report("counting terms")
    most = min(_MOST_TERMS, _MOST_WEIGHTS // len(examples.classes))
    terms = Terms.learn(corpora(examples.texts), most)
    describer = Describer(terms, [*FEATURES, *STRUCTURE], encoder)
    rng = np.random.default_rng(seed)
    inputs = Inputs(describer, examples, rng, workspace.data, report)
    fitter = _Fitter(inputs, examples)
    strength, fold_weights = fitter.validate(report)

    validated = np.flatnonzero(examples.folds < len(fold_weights))
    sample = rng.permutation(validated)[:_MOST_TO_CALIBRATE]
    each = int(np.clip(_EXCERPTS_WANTED // len(sample), 1, _MOST_EXCERPTS))
    sources = np.tile(sample, each)
    texts = excerpts(songs_at(examples.texts, sources), rng)
    short = fitter.held_out(fold_weights, _excerpts(describer, inputs, texts, report), sources)
    short = short._replace(weights=short.weights * _EXCERPT_WEIGHT / each)
    whole = fitter.held_out_songs(fold_weights, sample)
    both = HeldOut(*map(np.concatenate, zip(whole, short, strict=True)))
    calibration = calibrate(both, fitter.priors)

    def probabilities(held: HeldOut) -> Array:
        return np.asarray(softmax(calibration.logits(held.parts, held.lengths), axis=1))

    found = probabilities(fitter.held_out_songs(fold_weights, validated))
    report("fitting on all rows")
    weights = fitter.fit_all(strength)
    arrays = inputs.arrays | weights | {"usual": fitter.usual(weights)}
    arrays |= {f"calibration.{name}": array for name, array in calibration._asdict().items()}
    return FittedModel(
        vocabulary=terms.vocabulary,
        arrays=arrays,
        settings={"strength": strength, "features": describer.features},
        importance=weights["words"],
        songs=Judged(validated, found),
        excerpts=Judged(sources, probabilities(short), [len(text.split()) for text in texts]),
        class_weights=f1_class_weights(found),
    )


def _excerpts(
    describer: Describer, inputs: Inputs, texts: Sequence[str], report: Report
) -> Iterator[Batch]:
    for places in slices(np.arange(len(texts)), AT_ONCE):
        report(f"describing excerpts: {places[0]:,} of {len(texts):,}")
        described = describer.describe(Form(plain_songs([texts[place] for place in places])))
        yield places, scaled(described, inputs.arrays), known_length(described)


class _Fitter:
    """Fits the parts' weights, on all rows or without a fold."""

    def __init__(self, inputs: Inputs, examples: Examples) -> None:
        self._inputs, self._examples = inputs, examples
        self._regression = Regression(inputs, examples)
        self.priors = np.bincount(examples.labels, examples.weights) / examples.weights.sum()

    def usual(self, weights: Weights) -> Array:
        return np.asarray(part_logits(self._inputs.mean, weights)[0])

    def fit_all(self, strength: float) -> Weights:
        rows = np.arange(len(self._examples.labels))
        return self._regression.fit(strength, rows) | self._bayes(rows)

    def _bayes(self, rows: Array) -> Weights:
        blocks = {name: self._inputs.block(name.partition(".")[0]) for name in PARTS["bayes"]}
        return {name: tfidf_bayes(block, self._examples, rows) for name, block in blocks.items()}

    def validate(self, report: Report) -> tuple[float, list[Weights]]:
        """The strength with the lowest calibrated log loss, and its weights without each fold."""
        folds, sizes = self._examples.folds, np.bincount(self._examples.folds)
        count = np.sum(sizes.cumsum() - sizes < _ENOUGH_TO_VALIDATE)
        others = [np.flatnonzero(folds != fold) for fold in range(count)]
        bayes = list(map(self._bayes, others))
        sample = np.flatnonzero(folds < count)
        sample = sample[:: 1 + len(sample) // (2 * _MOST_TO_CALIBRATE)]
        lowest, best = np.inf, (0.0, bayes)
        for strength in _STRENGTHS:
            fitted = []
            for fold, rows in enumerate(others):
                report(f"validating: strength {strength:g}, fold {fold + 1} of {count}")
                fitted.append(self._regression.fit(strength, rows) | bayes[fold])
            held = self.held_out_songs(fitted, sample)._replace(lengths=np.zeros(len(sample)))
            logits = calibrate(held, self.priors).logits(held.parts, held.lengths)
            losses = -log_softmax(logits, axis=1)[np.arange(len(sample)), held.labels]
            loss = np.average(losses, weights=held.weights)
            if loss > lowest - 0.002:
                break
            lowest, best = loss, (strength, fitted)
        return best

    def held_out_songs(self, fitted: list[Weights], rows: Array) -> HeldOut:
        def batches() -> Iterator[Batch]:
            places = np.full(self._inputs.count, -1)
            places[rows] = np.arange(len(rows))
            for own, blocks in self._inputs:
                wanted = np.flatnonzero(places[own] >= 0)
                yield places[own[wanted]], _take(blocks, wanted), self._inputs.lengths[own[wanted]]

        return self.held_out(fitted, batches(), rows)

    def held_out(self, fitted: list[Weights], batches: Iterable[Batch], sources: Array) -> HeldOut:
        """Judge each text by the weights that did not learn from its song, given in `sources`."""
        examples, usual = self._examples, list(map(self.usual, fitted))
        parts = np.zeros((len(sources), len(PARTS), len(examples.classes)), np.float32)
        lengths = np.zeros(len(sources))
        for places, blocks, own_lengths in batches:
            lengths[places] = own_lengths
            for fold, weights in enumerate(fitted):
                inside = np.flatnonzero(examples.folds[sources[places]] == fold)
                parts[places[inside]] = part_logits(_take(blocks, inside), weights) - usual[fold]
        return HeldOut(parts, lengths, examples.labels[sources], examples.weights[sources])


def _take(blocks: Blocks, rows: Array) -> Blocks:
    return {name: block[rows] for name, block in blocks.items()}
