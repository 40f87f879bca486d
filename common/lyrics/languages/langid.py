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
_ONCE = float(np.log1p(1))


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


_NAMES = (*_Model._fields, "codes")


def rank(text: str, most: int | None = None) -> list[tuple[str, float]]:
    """Languages with their chances, the likeliest first, as the library has them."""
    sample = unicodedata.normalize("NFC", text.lower() if text.isupper() else text).encode()
    (chances, has_features), (_, codes, code_of) = _chances(sample), _load()
    chances = np.bincount(code_of, chances) if has_features else np.bincount(code_of) / len(code_of)
    order = np.argsort(-chances, kind="stable")[:most]
    return [(codes[one], chances.item(one)) for one in order.tolist()]


def glance(text: str) -> tuple[str, float]:
    """The detector's answer and its chance, from a few snippets of a text."""
    stride = max(len(text) // _SNIPPETS, _SNIPPET)
    snippets = (text[start : start + _SNIPPET] for start in range(0, len(text), stride))
    (chances, _), (_, codes, code_of) = _chances(" ".join(snippets).lower().encode()), _load()
    return codes[code_of[best := chances.argmax()]], chances.item(best)


def _chances(sample: bytes) -> tuple[Floats, bool]:
    """A long text's odds are damped."""
    model = _load()[0]
    counts, seen = np.zeros(len(model.feature), np.int32), np.empty(len(sample), np.int32)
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
        feature = int(seen[index])
        count = np.log1p(np.float64(counts[feature])) if counts[feature] > 1 else _ONCE
        total += count
        if feature < len(model.rows):
            for language in range(len(above)):
                above[language] += count * model.rows[feature, language]
        else:
            feature -= len(model.rows)
            for at in range(model.first_weight[feature], model.first_weight[feature + 1]):
                above[model.language[at]] += count * model.steps[at]
    return total


@cache
def _load() -> tuple[_Model, list[str], Ints]:
    """With the codes, and the place among those of each column: Serbian has two scripts."""
    key = f"{digest_files([Path(__file__)])}-{digest_versions('py3langid')}"
    folder = built_once(f"detector-{key}", _convert)
    *arrays, codes = (np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _NAMES)
    distinct = list(dict.fromkeys(codes.tolist()))
    return _Model(*arrays), distinct, np.array(list(map(distinct.index, codes.tolist())))


def _convert(folder: Path) -> None:
    import lzma

    package = find_spec("py3langid")
    file = Path(str(package and package.origin)).with_name("data") / "model.npz.xz"
    packed = np.load(BytesIO(lzma.decompress(file.read_bytes())))
    *trie, order = _trie(packed["nextmove"].reshape(-1, 256), packed["nextmove_row"])
    number, *weights = _weights(packed["ptc"])
    features = np.append(number, -1).astype(np.int32)[packed["out_feat"][order]]
    arrays = *trie, features, *weights, packed["pc"]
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


def _weights(weights: Floats) -> list[Array]:
    """Each feature's new number, and `_Model`'s arrays from `rows` to `lowest`."""
    bits = weights.view(np.uint16)  # All weights are negative, so the lowest has the highest bits.
    lowest = bits.max(axis=0).view(np.float16).astype(np.float32)
    is_listed = bits < bits.max(axis=0)
    sizes = np.count_nonzero(is_listed, axis=1)
    is_whole = 2 * sizes > len(lowest)
    is_listed[is_whole] = False
    language = (np.flatnonzero(is_listed) % len(lowest)).astype(np.uint8)
    rows, steps = (
        np.rint(above * _STEPS).astype(np.uint16)
        for above in (weights[is_whole] - lowest, weights[is_listed] - lowest[language])
    )
    number = np.argsort(np.argsort(~is_whole, kind="stable"))
    return [number, rows, offsets(sizes[~is_whole]), language, steps, lowest.astype(np.float64)]
