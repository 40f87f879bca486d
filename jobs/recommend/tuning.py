"""Chooses each method's settings, and a method, by how well they find hidden plays."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from ...common.batch.job.job import Context
from ...common.runtime.arrays import Array
from .collaborative import DAMPINGS, rank_of, suits_ease
from .content import ContentModel
from .holdout import Holdout, Scenario
from .ranker import RankerSettings
from .specs import Method, RecommendSpec

_GRIDS: dict[str, Sequence[Any]] = {
    "penalty": (1.25, 5, 20, 40, 80, 160, 320, 1280, 5120),
    "confidence": (4, 12, 36, 108),
    "ridge": (0.1, 0.3, 1, 3, 10, 30, 100),
    "smoothing": (1, 25, 100, 400, 1600, 25_600),
    "blend": (0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9),
    "new_gain": (0.5, 0.75, 1, 1.5, 2),
}
_SHARES = (0, 0.1, 0.3, 1, 3, 10)
_LISTENERS = 2000
# Up to this many listeners or played items, a fit is so quick that more can be tried.
_SMALL, _HOLDOUTS_WHEN_SMALL = 2000, 3


class Tuner:
    def __init__(
        self,
        plays: sparse.csr_array,
        features: Array,
        content: ContentModel,
        spec: RecommendSpec,
        context: Context,
    ) -> None:
        self._is_small = rank_of(plays) <= _SMALL and plays.shape[1] < 10_000
        seeds = [spec.seed + 1 + n for n in range(_HOLDOUTS_WHEN_SMALL if self._is_small else 1)]
        self._holdouts = [Holdout(plays, features, content, seed, _LISTENERS) for seed in seeds]
        confidence = None if suits_ease(plays) else 12
        self._start = RankerSettings(weights=spec.weights, confidence=confidence)
        self._context = context
        self._ndcgs, self.tuned = cache(self._measure), cache(self._tune)

    def _measure(self, settings: RankerSettings, scenario: Scenario) -> tuple[float, float]:
        """The mean nDCG at 10, and at 100, which is steadier."""
        self._context.check_cancelled()
        self._context.report(f"validating {settings.describe()}")
        results = [
            holdout.run(holdout.fitter.fit(settings, scenario == "cold"), scenario, 100)
            for holdout in self._holdouts
            if holdout.listeners(scenario)
        ]
        top, deep = (np.r_[[], *(one.ndcg(k) for one in results)] for k in (10, 100))
        return (float(top.mean()), float(deep.mean())) if results else (0, 0)

    def ndcg(self, settings: RankerSettings, scenario: Scenario) -> float:
        return self._ndcgs(settings, scenario)[0]

    def best(self, options: Iterable[RankerSettings], scenario: Scenario) -> RankerSettings:
        """A tie goes to the earlier option."""
        return max(options, key=lambda settings: sum(self._ndcgs(settings, scenario)))

    def _line_search(
        self, steps: Sequence[RankerSettings], start: RankerSettings, scenario: Scenario
    ) -> RankerSettings:
        """Move from `start` up `steps`, or else down them, for as long as nDCG rises."""
        place = steps.index(start)
        for direction in (steps[place + 1 :], steps[:place][::-1]):
            best = start
            for step in direction:
                if self.best([best, step], scenario) is best:
                    break
                best = step
            if best is not start:
                return best
        return start

    def _search(self, settings: RankerSettings, scenario: Scenario, *names: str) -> RankerSettings:
        """Coordinate search: tune the named settings one after another."""
        for name in names:
            if settings.confidence and name in ("penalty", "smoothing"):
                continue  # These shape EASE's spectrum, and ALS has none.
            steps = [settings._replace(**{name: value}) for value in _GRIDS[name]]
            settings = self._line_search(steps, settings, scenario)
        return settings

    def _with_best_space(self, settings: RankerSettings, scenario: Scenario) -> RankerSettings:
        if settings.confidence:
            return self._search(settings, scenario, "confidence")
        dampings = DAMPINGS if self._is_small else [settings.damping]
        return self.best((settings._replace(damping=one) for one in dampings), scenario)

    def _with_best_content(
        self, settings: RankerSettings, blocks: tuple[str, ...]
    ) -> RankerSettings:
        settings = settings._replace(method="content", shares=tuple((block, 1) for block in blocks))
        settings = self._search(settings, "cold", "smoothing", "ridge")
        for block in blocks if len(blocks) > 1 else ():
            choices = (dict(settings.shares) | {block: share} for share in _SHARES)
            steps = [settings._replace(shares=tuple(one.items())) for one in choices]
            settings = self._line_search(steps, settings, "cold")
        return self._search(settings, "cold", "ridge", "smoothing")

    def _tune(self, method: Method, scenario: Scenario, blocks: tuple[str, ...]) -> RankerSettings:
        start = self._start._replace(method=method)
        if method == "collaborative":
            return self._search(self._with_best_space(start, "warm"), "warm", "penalty")
        if method not in ("content", "hybrid"):
            return start
        if scenario == "cold":
            # Among new items alone, the hybrid is its content model.
            settings = self._with_best_space(self._with_best_content(start, blocks), "cold")
            return settings._replace(method=method)
        settings = self._with_best_content(self.tuned("collaborative", "warm", ()), blocks)
        if method == "content":
            return self._search(settings, "warm", "smoothing")
        settings = settings._replace(method=method)
        settings = self._search(settings, "warm", "blend", "smoothing", "penalty", "blend")
        return self._search(settings, "mixed", "new_gain")
