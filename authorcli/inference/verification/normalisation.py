"""S-norm, from speaker recognition, which puts any scorer on a scale that the LR system knows.

A score becomes a z-score among each text's scores with other writers, and the two are averaged.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from authorcli.methods.population import CACHED_PROFILES, Population
from authorcli.methods.verifiers import PairScorer
from authorcli.runtime.arrays import ratio, spread_of
from authorcli.runtime.caching import cached
from authorcli.style.profiles import Profile

_COHORT = 12


class SNormalised:
    """Each half of the writers is the cohort of a scorer that knows only the other half."""

    def __init__(self, make: Callable[[Population], PairScorer], population: Population) -> None:
        halves = [Population.of(population.space, population.writers[n::2]) for n in (0, 1)]
        self._population, self._scorers = population, [make(each) for each in halves[::-1]]
        self._cohorts = lru_cache(4)(lambda size: [h.stretches(size, _COHORT) for h in halves])
        self._norm = cached(self._mean_and_spread, CACHED_PROFILES)
        self._parts = lru_cache(CACHED_PROFILES)(Profile.parts)

    def score(self, known: Profile, unknown: Profile) -> float:
        """A score may depend on length, so the texts are cut to the length of the cohort's."""
        sizes = [self._population.stretch_size(each) for each in (known, unknown)]
        ours, theirs = self._parts(known, sizes[0]), self._parts(unknown, sizes[1])
        scores = []
        for first, second in in_turn(ours, theirs):
            raw = np.mean([each.score(first, second) for each in self._scorers])
            norms = self._norm(first, sizes[1], True), self._norm(second, sizes[0], False)
            scores += [ratio(raw - mean, spread) for mean, spread in norms]
        return float(np.mean(scores))

    def _mean_and_spread(self, text: Profile, size: int, is_known: bool) -> tuple[float, float]:
        scores = np.array([
            scorer.score(text, other) if is_known else scorer.score(other, text)
            for scorer, cohort in zip(self._scorers, self._cohorts(size), strict=True)
            for other in cohort
        ])  # fmt: skip
        return float(scores.mean()), float(spread_of(scores))


def in_turn(ours: list[Profile], theirs: list[Profile]) -> list[tuple[Profile, Profile]]:
    """The fewest pairs that use every part of both sides."""
    return [
        (ours[n % len(ours)], theirs[n % len(theirs)]) for n in range(max(map(len, (ours, theirs))))
    ]
