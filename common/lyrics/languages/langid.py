"""py3langid's language detector: Naive Bayes on runs of bytes, from tables a tenth of its size."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...runtime.arrays import Array
from ...runtime.cache import built_once, digest_files, digest_versions
from ...runtime.kernel import Floats, Ints, kernel
from ..text.songs import offsets

_SNIPPETS, _SNIPPET = 6, 50  # how many, and their characters
_STEPS = 1024  # in a unit of weight. The model's 16-bit floats are multiples of one such step.


class _Model(NamedTuple):
    """An Aho-Corasick automaton whose states are numbered by depth, and its features' weights."""

    first_child: Ints  # per state, then the total
    byte: Ints  # that leads to the state
    fallback: Ints  # the state of its longest suffix
    feature: Ints  # or -1
    # Four weights in five are their language's lowest. Only the others are listed.
    first_weight: Ints  # per feature, then the total
    language: Ints
    steps: Ints  # above the lowest
    lowest: Floats
    priors: Floats


_NAMES = (*_Model._fields, "codes")


def rank(text: str) -> list[tuple[str, float]]:
    """Each language with its chance, the likeliest first, as the library has them."""
    sample = unicodedata.normalize("NFC", text.lower() if text.isupper() else text).encode()
    chances, has_features = _chances(sample)
    merged: dict[str, float] = {}  # A language may have a column for each of its scripts.
    for code, chance in zip(_load()[1], chances.tolist(), strict=True):
        merged[code] = merged.get(code, 0) + (chance if has_features else 1 / len(chances))
    return sorted(merged.items(), key=lambda one: one[1], reverse=True)


def glance(text: str) -> tuple[str, float]:
    """The detector's answer and its chance, from a few snippets of a text."""
    stride = max(len(text) // _SNIPPETS, _SNIPPET)
    snippets = (text[start : start + _SNIPPET] for start in range(0, len(text), stride))
    chances, _ = _chances(" ".join(snippets).lower().encode())
    return _load()[1][chances.argmax()], float(chances.max())


def _chances(sample: bytes) -> tuple[Floats, bool]:
    """A long text's odds are damped."""
    model = _load()[0]
    counts, seen = np.zeros(len(model.first_weight), np.int32), np.empty(len(sample), np.int32)
    above = np.zeros(len(model.priors))
    total = _weigh(np.frombuffer(sample, np.uint8), model, counts, seen, above)
    scores = model.priors + total * model.lowest + above / _STEPS
    odds = np.exp((scores - scores.max()) / np.sqrt(len(sample) or 1), dtype=np.float32)
    return odds / odds.sum(), total > 0


@kernel
def _weigh(text: Ints, model: _Model, counts: Ints, seen: Ints, above: Floats) -> float:
    """Add up the features' steps, each times its damped count; and return those counts' sum."""
    state = distinct = at = 0
    while at < len(text):
        child = int(model.first_child[state])
        size = children = model.first_child[state + 1] - child
        while size > 1:
            half = size >> 1
            child, size = child + half * (model.byte[child + half] <= text[at]), size - half
        if children and model.byte[child] == text[at]:
            state = child
        elif state:
            state = int(model.fallback[state])
            continue
        feature, at = model.feature[state], at + 1
        if feature >= 0:
            seen[distinct] = feature
            distinct += counts[feature] == 0
            counts[feature] += 1
    total = 0.0
    for index in range(distinct):
        feature = seen[index]
        count = np.log1p(np.float64(counts[feature]))
        total += count
        for at in range(model.first_weight[feature], model.first_weight[feature + 1]):
            above[model.language[at]] += count * model.steps[at]
    return total


@cache
def _load() -> tuple[_Model, list[str]]:
    key = f"{digest_files([Path(__file__)])}-{digest_versions('py3langid')}"
    folder = built_once(f"detector-{key}", _convert)
    *arrays, codes = (np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _NAMES)
    return _Model(*arrays), codes.tolist()


def _convert(folder: Path) -> None:
    import lzma

    package = find_spec("py3langid")
    file = Path(str(package and package.origin)).with_name("data") / "model.npz.xz"
    packed = np.load(BytesIO(lzma.decompress(file.read_bytes())))
    *trie, order = _trie(packed["nextmove"].reshape(-1, 256), packed["nextmove_row"])
    arrays = *trie, packed["out_feat"][order], *_sparse(packed["ptc"]), packed["pc"]
    for name, array in zip(_NAMES, (*arrays, packed["classes"]), strict=True):
        np.save(folder / name, array)


def _trie(moves: Ints, rows: Ints) -> list[Array]:
    """From a full table of moves: `_Model`'s first three arrays, and each state's old number."""
    number = np.full(len(rows), -1, np.int32)
    level: Ints = np.zeros(1, np.intp)
    number[0], suffixes, levels = 0, level, [(level, level, level)]
    children = []
    while len(level):
        targets = moves[rows[level]]
        parent, byte = np.nonzero(number.take(targets) < 0)
        children.append(np.bincount(parent, minlength=len(level)))
        level = targets[parent, byte]
        suffixes = moves[rows[suffixes[parent]], byte] * (len(levels) > 1)
        number[level] = number.max() + 1 + np.arange(len(level))
        levels.append((level, byte, suffixes))
    order, byte, suffixes = map(np.concatenate, zip(*levels, strict=True))
    return [offsets(np.concatenate(children)) + 1, byte.astype(np.uint8), number[suffixes], order]


def _sparse(weights: Floats) -> list[Array]:
    bits = weights.view(np.uint16)  # All weights are negative, so the lowest has the highest bits.
    lowest = bits.max(axis=0)
    is_listed = bits < lowest
    language = (np.flatnonzero(is_listed) % len(lowest)).astype(np.uint8)
    floor = lowest.view(np.float16).astype(np.float64)
    steps = np.rint((weights[is_listed] - floor[language]) * _STEPS).astype(np.uint16)
    return [offsets(np.count_nonzero(is_listed, axis=1)), language, steps, floor]
