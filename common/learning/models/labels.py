"""Classes as people type them: `Hip Hop`, `hip  hop` and `HIP HOP ` are one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import pyarrow as pa

from .folder import Target

_WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]0{1,2}")
_MISSING = frozenset(["", "nan", "null", "n/a", "#n/a", "<na>"])


def class_key(text: str | None) -> str:
    """What the spellings of one class share; empty for a missing value."""
    key = " ".join(unicodedata.normalize("NFKC", text or "").casefold().split())
    if whole := _WHOLE_NUMBER.fullmatch(key):
        return whole[1]
    return "" if key in _MISSING else key


def spellings(texts: Iterable[str | None]) -> dict[str, str]:
    """Each key with its commonest spelling, in the order of the keys."""
    counts = Counter(" ".join(text.split()) for text in texts if text)
    names = {class_key(text): text for text in sorted(counts, key=lambda one: (counts[one], one))}
    return {key: names[key] for key in sorted(names) if key}


def as_classes(cells: pa.Array, target: Target) -> pa.Array:
    """True values, spelled as the target spells its classes."""
    if target.classes is None:
        return cells
    known = {class_key(name): name for name in target.classes}
    keys = map(class_key, cells.to_pylist())
    return pa.array([known.get(key, key) or None for key in keys], pa.string())
