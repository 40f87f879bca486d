"""py3langid's language detector: Naive Bayes on runs of bytes, from tables a tenth of its size."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Floats, Ints, kernel, step, unsigned
from ....runtime.lanes import prefetch
from ...text.songs import offsets
from ..lexicon.packed_arrays import mapped

TABLES = Path(__file__).with_name("py3langid.npz.xz")  # made by tools/convert_py3langid.py
_SNIPPETS, _SNIPPET = 6, 50  # how many, and their characters
STEPS = 1024  # in a unit of weight. The model's 16-bit floats are multiples of one such step.
_ONCE = float(np.log1p(1))
_MOVES = 1 << 16  # that are remembered


class _Model(NamedTuple):
    """An Aho-Corasick automaton whose states are numbered by depth, and its features' weights."""

    first_child: Ints  # per state, then the total
    byte: Ints  # that leads to the state
    fallback: Ints  # the state of its longest suffix
    feature: Ints  # or -1
    # Weights are in steps above their language's lowest, and four in five are 0. The first
    # features have whole rows. The others list the languages whose weights are not 0.
    rows: Ints
    first_weight: Ints  # per other feature, then the total
    language: Ints
    steps: Ints
    lowest: Floats
    priors: Floats


class _Room(NamedTuple):
    moves: Ints  # a hash table of the automaton's recent moves: a state, a byte and the next state
    counts: Ints  # a hash table of a text's features and their counts
    seen: Ints  # its rows in use


NAMES = (*_Model._fields, "codes")


def rank(texts: Sequence[str], most: int | None = None) -> list[list[tuple[str, float]]]:
    """For each text, languages with their chances, the likeliest first, as the library has them."""
    texts = [unicodedata.normalize("NFC", one.lower() if one.isupper() else one) for one in texts]
    chances, has_features = _chances(list(map(str.encode, texts)))
    _, codes, code_of = _load()
    merged = np.zeros((len(texts), len(codes)))
    np.add.at(merged.T, code_of, np.where(has_features, chances.T, np.float64(1 / len(code_of))))
    order = np.argsort(-merged, kind="stable")[:, :most]
    rows = zip(order.tolist(), np.take_along_axis(merged, order, 1).tolist(), strict=True)
    return [list(zip(map(codes.__getitem__, best), own, strict=True)) for best, own in rows]


def glance(texts: Sequence[str]) -> list[tuple[str, float]]:
    """The detector's answers and their chances, from a few snippets of each text."""
    (chances, _), (_, codes, code_of) = _chances(list(map(_snippets, texts))), _load()
    best = map(codes.__getitem__, code_of[chances.argmax(1)].tolist())
    return list(zip(best, chances.max(1).tolist(), strict=True))


def _snippets(text: str) -> bytes:
    starts = range(0, len(text), max(len(text) // _SNIPPETS, _SNIPPET))
    return " ".join([text[start : start + _SNIPPET] for start in starts]).lower().encode()


def _chances(samples: Sequence[bytes]) -> tuple[Floats, Flags]:
    """A row per sample, and whether it has any features. A long text's odds are damped."""
    model, sizes = _load()[0], np.array(list(map(len, samples)))
    counts = np.zeros((2 << int(sizes.max()).bit_length(), 2), np.int32)
    room = _Room(_moves(), counts, np.empty(sizes.max() + 1, np.int32))
    above, totals = np.zeros((len(samples), len(model.priors))), np.empty(len(samples))
    _weigh(np.frombuffer(b"".join(samples), np.uint8), offsets(sizes), model, room, above, totals)
    scores = model.priors + totals[:, None] * model.lowest + above / STEPS
    scores -= scores.max(1, keepdims=True)
    odds = np.exp(scores / np.sqrt(np.maximum(sizes, 1))[:, None], dtype=np.float32)
    return odds / odds.sum(1, keepdims=True), totals > 0


@kernel
def _weigh(
    text: Ints, bounds: Ints, model: _Model, room: _Room, above: Floats, totals: Floats
) -> None:
    """Add up each sample's features' steps, each times its damped count; and those counts."""
    for sample in range(len(totals)):
        distinct = _count_features(text[bounds[sample] : bounds[sample + 1]], model, room)
        sums, total = above[sample], 0.0
        for row in room.seen[:distinct]:  # The weights are seldom in the processor's cache.
            feature = room.counts[row, 0]
            if feature < len(model.rows):
                for column in range(0, len(sums) + 31, 32):
                    prefetch(model.rows[feature, min(column, len(sums) - 1) :])
            else:
                first = model.first_weight[feature - len(model.rows)]
                prefetch(model.steps[first:])
        for row in room.seen[:distinct]:
            feature, uses, room.counts[row, 1] = room.counts[row, 0], room.counts[row, 1], 0
            count = np.log1p(np.float64(uses)) if uses > 1 else _ONCE
            total += count
            if feature < len(model.rows):
                weights = model.rows[feature]
                for language in range(len(sums)):
                    sums[language] += count * weights[language]
            else:
                feature -= len(model.rows)
                for at in range(model.first_weight[feature], model.first_weight[feature + 1]):
                    sums[model.language[unsigned(at)]] += count * model.steps[unsigned(at)]
        totals[sample] = total


@step
def _count_features(text: Ints, model: _Model, room: _Room) -> int:
    """Return how many distinct ones there are."""
    counts, state, distinct = room.counts, 0, 0
    for byte in text:
        key = state << 8 | int(byte)
        slot = unsigned(key * 0x9E37_79B1 >> 16 & _MOVES - 1)
        move = room.moves[slot]
        if move >> 32 != key:
            move = key << 32 | _next_state(model, state, byte)
            room.moves[slot] = move
        state = move & 0xFFFF_FFFF
        feature = model.feature[unsigned(state)]
        if feature >= 0:
            row = feature & len(counts) - 1
            while counts[unsigned(row), 1] * (counts[unsigned(row), 0] != feature):
                row = row + 1 & len(counts) - 1
            room.seen[unsigned(distinct)], counts[unsigned(row), 0] = row, feature
            distinct += counts[unsigned(row), 1] == 0
            counts[unsigned(row), 1] += 1
    return distinct


@step
def _next_state(model: _Model, state: int, byte: int) -> int:
    while True:
        child = int(model.first_child[state])
        size = children = model.first_child[state + 1] - child
        while size > 1:
            half = size >> 1
            child, size = child + half * (model.byte[child + half] <= byte), size - half
        if children and model.byte[child] == byte:
            return int(child)
        if not state:
            return 0
        state = int(model.fallback[state])


@cache
def _moves() -> Ints:
    return np.full(_MOVES, -1, np.int64)


@cache
def _load() -> tuple[_Model, list[str], Ints]:
    """With the codes, and the place among those of each column: Serbian has two scripts."""
    *arrays, codes = mapped(TABLES, NAMES, dict)
    distinct = list(dict.fromkeys(codes.tolist()))
    return _Model(*arrays), distinct, np.array(list(map(distinct.index, codes.tolist())))
