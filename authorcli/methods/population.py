"""The population: the other writers whom a case is compared with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from authorcli.methods.lambdag.background import Background
from authorcli.runtime.arrays import Floats, Hashes, Ints
from authorcli.style.profiles import FeatureSpace, Profile
from authorcli.style.sentences import Sentences

MIN_WRITERS_PER_FEATURE = 2
CACHED_PROFILES = 128
_LEAST_VARIANCE = 0.002
_GENRE_WEIGHT = 10
_ALL = slice(None)
_RIVALS = 80
_RIVAL_SIZES = (1, 2, 3, 4, 6, 9, 13, 18, 24)


class FeatureStatistics(NamedTuple):
    """How often each feature occurs in a window of the population's text."""

    mean: Floats
    variance: Floats
    weight: Floats
    """The inverse of a deviation's scale; 0 for a feature that too few writers use."""
    genres: Floats
    """Each genre's mean, if there are several."""

    @classmethod
    def of(cls, genres: Sequence[Sequence[Profile]], min_writers: int) -> Self:
        """Every genre counts the same, and a feature that tells genres apart counts less."""
        means = np.array([np.mean([each.mean for each in genre], axis=0) for genre in genres])
        square = np.mean([np.mean([w.mean_square for w in genre], axis=0) for genre in genres], 0)
        users = np.sum([each.mean > 0 for genre in genres for each in genre], axis=0)
        mean = means.mean(axis=0)
        variance = np.maximum(square - mean**2, 0) + _LEAST_VARIANCE
        weight = (users >= min_writers) / np.sqrt(variance + _GENRE_WEIGHT * means.var(axis=0))
        return cls(mean, variance, weight, means if len(means) > 1 else means[:0])

    def deviation(self, mean: Floats, columns: slice = _ALL) -> Floats:
        """Each rate's distance from the population's, squashed so that no few features decide."""
        deviation: Floats = np.tanh(
            (mean[..., columns] - self.mean[columns]) * self.weight[columns]
        )
        return deviation


class Population:
    """What scorers know of other writers. It caches the figures that several of them need."""

    def __init__(
        self,
        space: FeatureSpace,
        statistics: FeatureStatistics,
        sentences: Sentences,
        writers: Sequence[Profile] = (),
    ) -> None:
        """The shipped statistics have no `writers`."""
        self.space, self.statistics = space, statistics
        self.sentences, self.writers = sentences, writers
        self.deviation = lru_cache(CACHED_PROFILES)(lambda each: statistics.deviation(each.mean))
        self.rival_rates = lru_cache(1)(self._rival_rates)

    def rates(self, profile: Profile, view: str) -> Floats:
        """A text's mean counts per window, in the same order of features for every text."""
        return profile.mean[self.space.columns[view]]

    def rival_size(self, known: Profile) -> int:
        """In windows: as long as the known text, if enough of the writers have that much."""
        return max(size for size in _RIVAL_SIZES if size <= min(known.size, self._usual_size))

    @cached_property
    def _usual_size(self) -> float:
        return float(np.quantile([each.size for each in self.writers], 0.6))

    def _rival_rates(self, size: int) -> Floats:
        """A row for each of about `_RIVALS` texts of `size` windows, from all the writers."""
        writers = [each for each in self.writers if each.size >= size][:_RIVALS]
        return np.concatenate([each.blocks(size, _RIVALS // len(writers)) for each in writers])


@dataclass(frozen=True, eq=False)
class AggregateStatistics:
    """A population of which only aggregate statistics are kept."""

    space: FeatureSpace
    statistics: FeatureStatistics
    background: Background

    def population(self, without: Collection[int] = ()) -> Population:
        return Population(self.space, self.statistics, self._sentences)

    @cached_property
    def _sentences(self) -> Sentences:
        return self.background.sentences()

    def sources_of(self, fingerprint: Hashes) -> frozenset[int]:
        return frozenset()


@dataclass(frozen=True, eq=False)
class ReferenceProfiles:
    """Reference writers, kept whole so that any of them can be left out."""

    space: FeatureSpace
    writers: Sequence[Profile]
    passages: Sequence[Hashes]
    """A fingerprint of each writer's texts."""

    def population(self, without: Collection[int] = ()) -> Population:
        writers = [each for number, each in enumerate(self.writers) if number not in without]
        return Population(
            self.space,
            FeatureStatistics.of([writers], MIN_WRITERS_PER_FEATURE),
            Sentences.joined([each.sentences for each in writers]),
            writers,
        )

    def sources_of(self, fingerprint: Hashes) -> frozenset[int]:
        """The writers who hold a tenth of a text, and so are likely to be its author."""
        hashes, owners = self._index
        held = owners[np.isin(hashes, fingerprint)]
        counts = np.bincount(held, minlength=len(self.writers))
        sizes = np.minimum([len(each) for each in self.passages], len(fingerprint))
        sources = np.flatnonzero(counts > sizes / 10).tolist()
        # A passage that many writers share is boilerplate, and points to none of them.
        return frozenset(sources if len(sources) <= len(self.writers) / 4 else ())

    @cached_property
    def _index(self) -> tuple[Hashes, Ints]:
        owners = np.repeat(np.arange(len(self.passages)), [len(each) for each in self.passages])
        return np.concatenate(self.passages), owners
