"""Says why an item is on a list: the played item, and the features, that count most for it."""

from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from ...common.runtime.arrays import Array
from .collaborative import damp
from .ranker import BY_PROFILE, ListenerData, Ranker

_FEATURES_NAMED = 3


def explain(
    ranker: Ranker,
    listeners: ListenerData,
    lists: Array,
    features: Array,
    names: list[str],
    ids: Any,
) -> dict[str, pa.Array]:
    """A row for each item of the lists. `popular` gives no reasons, as it ignores the listener."""
    profiles, weights = ranker.profiles_and_weights(listeners, features)
    plays = listeners.plays
    if ranker.axes is not None:
        plays = damp(plays, ranker.settings.damping)
    because, shared = list[int](), list[str | None]()
    for user, (start, end) in enumerate(pairwise(plays.indptr.tolist())):
        listed, played = lists[user][lists[user] >= 0], plays.indices[start:end]
        parts = np.zeros((len(listed), 0))
        if ranker.axes is not None:
            parts = ranker.vectors[listed, :-1] @ ranker.axes[played].T * plays.data[start:end]
        elif ranker.settings.method in BY_PROFILE:
            parts = (features[listed] * weights[user]) @ features[played].T * plays.data[start:end]
        has_reason = parts.max(axis=1, initial=0) > 0
        because += np.where(has_reason, played[parts.argmax(1)] if parts.size else -1, -1).tolist()
        for item in listed:
            agreement = weights[user] * profiles[user] * features[item]
            best = np.argsort(-agreement, kind="stable")[:_FEATURES_NAMED]
            reasons = [_named(names[n], features[item, n]) for n in best if agreement[n] > 0]
            shared.append(None if ranker.settings.method == "popular" else ", ".join(reasons))
    rows = np.array(because, np.int64)
    return {
        "because": ids.take(pa.array(rows, mask=rows < 0)),
        "features": pa.array(shared, "string"),
    }


def _named(name: str, value: float) -> str:
    if "=" in name:
        return name if value > 0 else f"not {name}"
    return f"{'high' if value > 0 else 'low'} {name}"
