"""The weights that find line breaks. `tools/fit_line_breaks.py` fits them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ....runtime.kernel import Floats, Ints
from ....runtime.lanes import LANES, aligned
from .network import Network

WEIGHTS = Path(__file__).with_name("model.safetensors")
WINDOW = 3  # words on each side of a gap
_ROWS_AT_ONCE = 256  # whose products then stay in the processor's cache


class WordModel(NamedTuple):
    """One hidden layer over the words around a gap, and a weight for each pair of them."""

    known: Ints  # the sorted hashes of the English words that have a row of their own
    units: Floats  # by a word's row and its place in the window, what it adds to each unit
    output: Floats  # the bias comes last
    pairs: Floats  # by a hash of two neighbours and their place


class Model(NamedTuple):
    words: WordModel
    gaps: Network


def word_model(arrays: dict[str, Floats]) -> WordModel:
    """Embeddings are stored, and multiplied out here, as the products are twelve times as large."""
    vectors, mixing = arrays["vectors"].astype(float), arrays["mixing"].astype(float)
    units = aligned(len(vectors), 2 * WINDOW, LANES)
    for start in range(0, len(units), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        units.reshape(len(units), -1)[rows] = vectors[rows] @ mixing
    units[:, 0] += arrays["bias"]
    pairs = arrays["pairs"].astype(np.float32)
    return WordModel(arrays["known"].astype(np.uint32), units, arrays["output"], pairs)


@cache
def load_model() -> Model:
    arrays = load_file(WEIGHTS)
    parts = [aligned(*arrays[f"gaps.{name}"].shape) for name in Network._fields]
    for name, part in zip(Network._fields, parts, strict=True):
        part[:] = arrays[f"gaps.{name}"]
    return Model(word_model(arrays), Network(*parts))
