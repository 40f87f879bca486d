"""py3langid's language detector. Its packed model takes half a second to open, so it is cached."""

from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from ...machine.cache import built_once

_ARRAYS = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")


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
    # It walks these one element at a time, which a memoryview does far faster than an array.
    arrays |= {name: memoryview(arrays[name]) for name in _ARRAYS if name.startswith("tk_")}
    arrays["nb_classes"] = arrays["nb_classes"].tolist()
    return LanguageIdentifier(**arrays, norm_probs=True)
