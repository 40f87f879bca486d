"""Logistic regression on all blocks at once, and on the terms' main topics."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ...common.learning.models.style_inputs import PARTS, Blocks, similarities
from ...common.runtime.arrays import Array
from .examples import Examples
from .inputs import Inputs
from .solver import fit_weights

# Each block's squared length in a row. The larger, the less its weights are regularised.
_SHARES = {"words": 1, "pairs": 1, "characters": 2, "features": 0.3, "encoder": 1.5}
_SHARES |= {"similarities": 2}
_TOPICS, _TOPIC_SHARE, _ROWS_PER_TOPIC = 30, 0.5, 20
_ROWS_FOR_TOPICS = 5000
_JITTER = 0.01


class Regression:
    """Its matrix is most of a training's memory, so it is filled in place and never copied."""

    def __init__(self, inputs: Inputs, examples: Examples) -> None:
        self._examples, self._whitening = examples, _whitening(inputs.arrays["landmarks"])
        self._sizes = {name: row.shape[1] for name, row in inputs.mean.items()}
        squares, stored = dict.fromkeys(self._sizes, 0.0), 0
        for blocks in self._whitened(inputs):
            for name, block in blocks.items():
                squares[name] += np.square(block.data if sparse.issparse(block) else block).sum()
                stored += block.size
        scales = [_scale(name, total / inputs.count) for name, total in squares.items()]
        self._scales = np.repeat(scales, list(self._sizes.values())).astype(np.float32)
        self._topics = _topics(self._term_sample(inputs), len(self._scales))
        batches = map(self._with_topics, map(self._joined, self._whitened(inputs)))
        self._rows = _stacked(batches, stored + inputs.count * self._topics.shape[1])

    def _whitened(self, inputs: Inputs) -> Iterator[Blocks]:
        for _, blocks in inputs:
            yield blocks | {"similarities": blocks["similarities"] @ self._whitening}

    def _joined(self, blocks: Blocks) -> sparse.csr_array:
        rows = sparse.hstack(list(map(sparse.csr_array, blocks.values())), "csr", np.float32)
        rows.data *= self._scales[rows.indices]
        return rows

    def _with_topics(self, rows: sparse.csr_array) -> sparse.csr_array:
        return sparse.hstack([rows, sparse.csr_array(rows @ self._topics)], "csr", np.float32)

    def _term_sample(self, inputs: Inputs) -> sparse.csr_array:
        """The terms of evenly spaced rows. The main topics show in a few thousand."""
        step, sample = -(-inputs.count // _ROWS_FOR_TOPICS), []
        for rows, blocks in inputs:
            chosen = np.flatnonzero(rows % step == 0)
            sample.append(self._joined({name: blocks[name][chosen] for name in PARTS["terms"]}))
        return sparse.vstack(sample, "csr")

    def fit(self, strength: float, chosen: Array) -> dict[str, Array]:
        """Each block's weights, from the `chosen` rows. Classes weigh the same."""
        labels, own = self._examples.labels[chosen], len(self._scales)
        present, numbers = np.unique(labels, return_inverse=True)
        worth = self._examples.weights[chosen] / np.bincount(labels)[labels]
        weights = np.zeros((self._rows.shape[1], len(self._examples.classes)), np.float32)
        costs = strength * worth / worth.mean()
        weights[:, present] = fit_weights(self._rows, chosen, numbers, costs)
        weights = (weights[:own] + self._topics @ weights[own:]) * self._scales[:, None]
        ends = np.cumsum(list(self._sizes.values()))
        found = dict(zip(self._sizes, np.split(weights, ends[:-1]), strict=True))
        return found | {"similarities": self._whitening @ found["similarities"]}


def _stacked(batches: Iterable[sparse.csr_array], most_values: int) -> sparse.csr_array:
    """As `sparse.vstack`, which would hold all the batches beside its result."""
    index = sparse.get_index_dtype(maxval=most_values)
    values, columns = np.empty(most_values, np.float32), np.empty(most_values, index)
    starts, end, width = [np.zeros(1, index)], 0, 0
    for batch in batches:
        starts.append(batch.indptr[1:].astype(index) + end)
        start, end, width = end, end + batch.nnz, batch.shape[1]
        values[start:end], columns[start:end] = batch.data, batch.indices
    bounds = np.concatenate(starts)
    return sparse.csr_array((values[:end], columns[:end], bounds), (len(bounds) - 1, width))


def _whitening(landmarks: Array) -> Array:
    """Nyström's map: similarities to the landmarks become coordinates in the kernel's space."""
    sizes, axes = np.linalg.eigh(similarities(landmarks, landmarks))
    return np.asarray(axes / np.sqrt(np.maximum(sizes, _JITTER)), np.float32)


def _scale(name: str, length: float) -> float:
    return float(np.sqrt(_SHARES[name] / length)) if length else 0


def _topics(rows: sparse.csr_array, columns: int) -> Array:
    """The terms' main SVD axes. Added as features, they ease the penalty along those axes."""
    terms = rows.shape[1]
    count = min(_TOPICS, rows.shape[0] // _ROWS_PER_TOPIC, terms // _ROWS_PER_TOPIC)
    topics = np.zeros((columns, count), np.float32)
    if count:
        _, sizes, axes = randomized_svd(rows, count + 1, n_iter=2, random_state=0)
        # The first axis is close to the mean song, and is left out.
        spread = np.sqrt(_TOPIC_SHARE * rows.shape[0] / count)
        topics[:terms] = axes[1:].T * spread / np.maximum(sizes[1:], 0.01 * sizes[0])
    return topics
