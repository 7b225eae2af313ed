"""The population: the other writers whom a case is compared with."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Self

import numpy as np

from authorcli.runtime.arrays import Floats
from authorcli.style.profiles import FeatureSpace, Profile
from authorcli.style.sentences import Sentences

CACHED_PROFILES = 64
RARE = 0.01
"""Added to a rate per window, so that a feature which the population lacks has a scale. On the
training circles, values from 0.002 to 0.03 do equally well."""


class Population:
    def __init__(
        self,
        space: FeatureSpace,
        mean: Floats,
        sentences: Sentences,
        writers: Sequence[Profile] = (),
    ) -> None:
        """`mean` is each feature's rate per window. The shipped circles have no `writers`."""
        self.space, self.mean, self.sentences, self.writers = space, mean, sentences, writers
        self.deviation = lru_cache(CACHED_PROFILES)(partial(_deviation, mean, weight_of(mean)))

    @classmethod
    def of(cls, space: FeatureSpace, writers: Sequence[Profile]) -> Self:
        shares = zip(writers, shares_of(writers).tolist(), strict=True)
        mean = np.sum([writer.mean * share for writer, share in shares], axis=0)
        return cls(space, mean, Sentences.joined([each.sentences for each in writers]), writers)

    def rates(self, profile: Profile, view: str) -> Floats:
        """A text's mean counts per window, in the same order of features for every text."""
        return profile.mean[self.space.columns[view]]

    def stretch_size(self, text: Profile) -> int:
        """As many windows as the text has, if half of the writers have that much.

        It is rounded down to two binary digits, so that a batch of texts needs few sizes.
        """
        size = min(text.size, int(np.median([each.size for each in self.writers])))
        return size - size % (1 << max(size.bit_length() - 2, 0))

    def stretches(self, size: int, count: int) -> list[Profile]:
        """About `count` texts of `size` windows, from all the writers who have that much."""
        writers = [each for each in self.writers if each.size >= size][:count]
        return [part for each in writers for part in each.parts(size, count // len(writers))]


def shares_of(writers: Sequence[Profile]) -> Floats:
    """Each writer's share of the mean. It grows with their text, up to twice the median's."""
    sizes = np.array([each.size for each in writers])
    weights: Floats = sizes / (sizes + np.median(sizes))
    return weights / float(weights.sum())


def weight_of(mean: Floats) -> Floats:
    """The inverse of a count's standard deviation, by Poisson's law."""
    weight: Floats = 1 / np.sqrt(mean + RARE)
    return weight


def _deviation(mean: Floats, weight: Floats, profile: Profile) -> Floats:
    """Each rate's distance from the population's, squashed so that no few features decide."""
    deviation: Floats = np.tanh((profile.mean - mean) * weight)
    return deviation
