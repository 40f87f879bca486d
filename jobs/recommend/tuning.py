"""Chooses each method's settings, and a method, by how well they find hidden plays."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...common.contract.job import Context
from .collaborative import DAMPINGS, rank_of, suits_ease
from .content import ContentModel
from .holdout import Holdout, Scenario
from .ranker import RankerSettings
from .specs import Method, RecommendSpec

_GRIDS: dict[str, Sequence[float]] = {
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
        features: NDArray[Any],
        content: ContentModel,
        spec: RecommendSpec,
        context: Context,
    ) -> None:
        self._is_small, self._context = (
            rank_of(plays) <= _SMALL and plays.shape[1] < 10_000,
            context,
        )
        seeds = range(
            spec.seed + 1, spec.seed + 1 + (_HOLDOUTS_WHEN_SMALL if self._is_small else 1)
        )
        self._holdouts = [Holdout(plays, features, content, seed, _LISTENERS) for seed in seeds]
        self._start = RankerSettings(
            weights=spec.weights, confidence=None if suits_ease(plays) else 12
        )
        self._figures, self.tuned = cache(self._measure), cache(self._tune)

    def _measure(self, settings: RankerSettings, scenario: Scenario) -> tuple[float, float]:
        """The mean nDCG at 10, and at 100, which is steadier."""
        self._context.checkpoint()
        self._context.report(f"validating {settings.describe()}")
        outcomes = [
            holdout.run(holdout.fitter.fit(settings, scenario == "cold"), scenario, 100)
            for holdout in self._holdouts
            if holdout.listeners(scenario)
        ]
        top, deep = (np.r_[[], *(one.ndcg(k) for one in outcomes)] for k in (10, 100))
        return (float(top.mean()), float(deep.mean())) if outcomes else (0, 0)

    def ndcg(self, settings: RankerSettings, scenario: Scenario) -> float:
        return self._figures(settings, scenario)[0]

    def best(self, options: Iterable[RankerSettings], scenario: Scenario) -> RankerSettings:
        """Of equals, the first."""
        return max(options, key=lambda settings: sum(self._figures(settings, scenario)))

    def _walk(
        self, steps: Sequence[RankerSettings], start: RankerSettings, scenario: Scenario
    ) -> RankerSettings:
        """From the start up the steps, or else down them, for as long as that gains."""
        place = steps.index(start)
        for way in (steps[place + 1 :], steps[:place][::-1]):
            best = start
            for step in way:
                if self.best([best, step], scenario) is best:
                    break
                best = step
            if best is not start:
                return best
        return start

    def _climb(self, settings: RankerSettings, scenario: Scenario, *names: str) -> RankerSettings:
        for name in names:
            if settings.confidence and name in ("penalty", "smoothing"):
                continue  # These shape EASE's spectrum, which ALS has not.
            steps = [settings.model_copy(update={name: value}) for value in _GRIDS[name]]
            settings = self._walk(steps, settings, scenario)
        return settings

    def _with_best_space(self, settings: RankerSettings, scenario: Scenario) -> RankerSettings:
        if settings.confidence:
            return self._climb(settings, scenario, "confidence")
        dampings = DAMPINGS if self._is_small else [settings.damping]
        return self.best(
            (settings.model_copy(update={"damping": one}) for one in dampings), scenario
        )

    def _with_best_content(
        self, settings: RankerSettings, blocks: tuple[str, ...]
    ) -> RankerSettings:
        shares: dict[str, float] = dict.fromkeys(blocks, 1)
        settings = settings.model_copy(
            update={"method": "content", "shares": tuple(shares.items())}
        )
        settings = self._climb(settings, "cold", "smoothing", "ridge")
        for block in blocks if len(blocks) > 1 else ():
            choices = (dict(settings.shares) | {block: share} for share in _SHARES)
            steps = [settings.model_copy(update={"shares": tuple(one.items())}) for one in choices]
            settings = self._walk(steps, settings, "cold")
        return self._climb(settings, "cold", "ridge", "smoothing")

    def _tune(self, method: Method, scenario: Scenario, blocks: tuple[str, ...]) -> RankerSettings:
        start = self._start.model_copy(update={"method": method})
        if method == "collaborative":
            return self._climb(self._with_best_space(start, "warm"), "warm", "penalty")
        if method not in ("content", "hybrid"):
            return start
        if scenario == "cold":
            # Among new items alone, the hybrid is its content model.
            settings = self._with_best_space(self._with_best_content(start, blocks), "cold")
            return settings.model_copy(update={"method": method})
        settings = self._with_best_content(self.tuned("collaborative", "warm", ()), blocks)
        if method == "content":
            return self._climb(settings, "warm", "smoothing")
        settings = settings.model_copy(update={"method": method})
        settings = self._climb(settings, "warm", "blend", "smoothing", "penalty", "blend")
        return self._climb(settings, "mixed", "new_gain")
