"""py3langid's language detector. Its packed model takes half a second to open, so it is cached."""

from collections import Counter
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from ...runtime.cache import built_once
from ...runtime.kernel import Floats, Ints, kernel

_ARRAYS = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")
_SNIPPETS, _SNIPPET = 6, 50  # how many, and their characters


def _unpack(folder: Path) -> None:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    packed = LanguageIdentifier.from_model_file(MODEL_FILE)
    for name in _ARRAYS:
        array = np.asarray(getattr(packed, name))
        np.save(folder / name, array.astype(np.float32) if array.dtype == np.float16 else array)


@cache
def load_detector() -> Any:
    from py3langid.langid import LanguageIdentifier

    folder = built_once(f"detector-{version('py3langid')}", _unpack)
    arrays: dict[str, Any] = {
        name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS
    }

    class Identifier(LanguageIdentifier):  # type: ignore[misc]
        automaton = arrays["tk_nextmove"], arrays["tk_row"], arrays["tk_output"]

        def _raw_score(self, text: bytes) -> Any:
            """As the library's, whose walk over the bytes is a slow loop in Python."""
            visits = _visits(np.frombuffer(text, np.uint8), *self.automaton).tolist()
            if not visits:
                return super()._raw_score(text)
            return self._sparse_score(Counter(visits), self.nb_ptc)

    arrays |= {name: arrays[name].tolist() for name in ("nb_classes", "tk_row")}
    return Identifier(**arrays, norm_probs=True)


def glance(text: str) -> tuple[str, float]:
    """The detector's answer and its chance, from a few snippets of a text."""
    stride, detector = max(len(text) // _SNIPPETS, _SNIPPET), load_detector()
    snippets = (text[start : start + _SNIPPET] for start in range(0, len(text), stride))
    sample = np.frombuffer(" ".join(snippets).lower().encode(), np.uint8)
    visits = _visits(sample, *detector.automaton)
    best, chance = _best_class(visits, detector.nb_ptc, detector.nb_pc, len(sample))
    return detector.nb_classes[best], chance


@kernel
def _best_class(visits: Ints, table: Floats, priors: Floats, size: int) -> tuple[int, float]:
    """Naive Bayes as the library has it: counts are damped, and so are a long text's odds."""
    scores, count = priors.copy(), 0
    visits.sort()
    for at in range(len(visits)):
        count += 1
        if at + 1 == len(visits) or visits[at + 1] != visits[at]:
            weight, row, count = np.float32(np.log1p(count)), table[visits[at]], 0
            for column in range(len(scores)):
                scores[column] += weight * row[column]
    best = scores.argmax()
    return int(best), 1 / np.exp((scores - scores[best]) / np.sqrt(max(size, 1))).sum()


@kernel
def _visits(text: Ints, moves: Ints, rows: Ints, features: Ints) -> Ints:
    """The byte n-grams that the model knows, as its automaton meets them in a text."""
    found, state = np.empty(len(text), np.int64), 0
    for at in range(len(text)):
        state = moves[rows[state] * 256 + text[at]]
        found[at] = features[state]
    return found[found >= 0]
