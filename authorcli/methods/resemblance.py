"""Two measures of resemblance on one view: the S-normalised cosine, and the distance.

The cosine asks whether two texts depart from the population in the same ways. It is the sharper,
but any two texts of one genre score well on it. The distance asks only whether they differ by more
than sampling explains, so it holds in a genre that the population has never seen.
"""

from functools import lru_cache

import numpy as np

from authorcli.methods.population import CACHED_PROFILES, FeatureStatistics, Population
from authorcli.runtime.arrays import ROUNDING, Floats, ratio
from authorcli.style.profiles import Profile

_RARE = 0.01
_LEAST_DISTANCE, _USUAL_DISTANCE = 0.01, 0.05


def unit(vectors: Floats) -> Floats:
    """A deviation that is only rounding error has no direction, and becomes 0."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.where(lengths > ROUNDING, lengths, np.inf)[..., None]
    return scaled


class NormalisedCosine:
    """The cosine of two texts' deviations from the population, with S-norm.

    S-norm, from speaker recognition, makes it a z-score among each text's cosines with other
    writers, and averages the two z-scores.
    """

    def __init__(self, population: Population, view: str) -> None:
        self._population, self._columns = population, population.space.columns[view]
        self._rivals = lru_cache(4)(self._rival_directions)
        self._with_rivals = lru_cache(CACHED_PROFILES)(
            lambda profile, size: self._rivals(size) @ self._direction(profile)
        )

    def score(self, known: Profile, unknown: Profile) -> float:
        cosine = float(self._direction(known) @ self._direction(unknown))
        if not self._population.writers:
            return cosine
        size = self._population.rival_size(known)
        rivals = (self._with_rivals(each, size) for each in (known, unknown))
        return float(np.mean([ratio(cosine - each.mean(), _spread(each)) for each in rivals]))

    def _direction(self, profile: Profile) -> Floats:
        return unit(self._population.deviation(profile)[self._columns])

    def _rival_directions(self, size: int) -> Floats:
        rates = self._population.rival_rates(size)
        return unit(self._population.statistics.deviation(rates, self._columns))


def minus_log_distances(
    first: Profile, second: Profile, statistics: FeatureStatistics, views: dict[str, slice]
) -> dict[str, float]:
    """By view. The distance is the squared difference beyond sampling noise, over that noise."""
    pooled = (first.mean * first.size + second.mean * second.size) / (first.size + second.size)
    expected = statistics.variance * (pooled + _RARE) / (statistics.mean + _RARE)
    ours, theirs = (
        next((_variance(each) for each in order if each.size > 1), expected)
        for order in ((first, second), (second, first))
    )
    weight = (statistics.weight > 0) / (expected + statistics.variance)
    excess = (first.mean - second.mean) ** 2 - ours / first.size - theirs / second.size
    noise = (ours * first.size + theirs * second.size) / (first.size + second.size)
    distances = {
        name: float(excess[each] @ weight[each]) / max(float(noise[each] @ weight[each]), ROUNDING)
        for name, each in views.items()
    }
    return {
        name: -float(np.log(max(_USUAL_DISTANCE + each, _LEAST_DISTANCE)))
        for name, each in distances.items()
    }


def _spread(cosines: Floats) -> float:
    """0 if the population's texts are all alike on this view, and so give no scale."""
    return spread if (spread := float(cosines.std())) > ROUNDING else 0.0


def _variance(profile: Profile) -> Floats:
    return (profile.mean_square - profile.mean**2) * (profile.size / (profile.size - 1))
