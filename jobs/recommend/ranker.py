"""A fitted method: vectors for the items, and a way to give any listener one."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...common.runtime.arrays import Array
from .collaborative import DAMPINGS, als_users, damp
from .ranking import Ranked, top_items
from .specs import Method
from .weights import own_weights, profiles, shrunk

BY_PROFILE = ("cosine", "weighted")


class RankerSettings(NamedTuple):
    """A method and its hyperparameters. Tuning starts from these defaults."""

    method: Method = "hybrid"
    weights: str = "svm"
    damping: str = DAMPINGS[0]
    confidence: float | None = None  # of ALS; None for EASE
    penalty: float = 80
    shares: tuple[tuple[str, float], ...] = ()  # of the blocks of content
    ridge: float = 1
    smoothing: float = 400  # the penalty on what content is fitted to
    blend: float = 0.5  # content's share in a played item
    new_gain: float = 1  # a factor on the scores of items without plays

    def describe(self) -> str:
        plays = f"EASE with penalty {self.penalty:g}"
        plays = f"ALS with confidence {self.confidence:g}" if self.confidence else plays
        shares = ", ".join(f"{name} {share:g}" for name, share in self.shares if share)
        content = f"ridge {self.ridge:g} on {shares or 'no features'}"
        details = {
            "weighted": f"{self.weights} weights",
            "collaborative": f"{plays} on {self.damping} counts",
            "content": f"{content}, to {self.damping} counts",
            "hybrid": f"{plays} on {self.damping} counts, and {self.blend:.0%} {content}",
        }
        return f"{self.method} ({details[self.method]})" if self.method in details else self.method


class ListenerData(NamedTuple):
    """A row per listener. `profiles` and `weights` are from --profiles, or NaN if it lacks one."""

    plays: sparse.csr_array
    profiles: Array | None = None
    weights: Array | None = None


class Ranker(NamedTuple):
    settings: RankerSettings
    vectors: Array  # a row per item
    axes: Array | None = None  # the collaborative model's, which turn plays into a listener vector
    population: Array | None = None  # everyone's feature weights

    def profiles_and_weights(self, listeners: ListenerData, features: Array) -> tuple[Array, Array]:
        """Those that the user gave, and for the other listeners ones computed from plays."""
        plays, found = listeners.plays, profiles(listeners.plays, features)
        weights = np.ones_like(found)
        is_given = np.zeros(len(found), np.bool_)
        if listeners.profiles is not None and listeners.weights is not None:
            is_given = ~np.isnan(listeners.profiles[:, 0])
            found[is_given] = listeners.profiles[is_given]
            if self.population is not None:
                weights[is_given] = listeners.weights[is_given]
        if self.population is not None:
            plays = plays[~is_given]
            own = own_weights(plays, features, self.settings.weights)
            weights[~is_given] = shrunk(own, np.diff(plays.indptr), self.population)
        return found, weights

    def rank(self, listeners: ListenerData, candidates: Array, k: int) -> Ranked:
        plays, settings = listeners.plays, self.settings
        if settings.method in BY_PROFILE:
            found, weights = self.profiles_and_weights(listeners, self.vectors)
            lengths = np.sqrt((weights * found**2).sum(axis=1, keepdims=True)).clip(1e-20)
            return top_items(weights * found / lengths, self.vectors, candidates, plays, k, weights)
        users, damped = np.zeros((plays.shape[0], 0), np.float32), damp(plays, settings.damping)
        if self.axes is not None:
            confidence = settings.confidence
            users = als_users(damped, self.axes, confidence) if confidence else damped @ self.axes
        # The items' last column is popularity: the whole score for `popular`, else a tie-break.
        users = np.column_stack([users, np.ones(len(users), np.float32)])
        return top_items(users, self.vectors, candidates, plays, k)
