"""Other writers, against whom a likeness is judged."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from authorcli.arrays import Floats, Hashes, Ints
from authorcli.verification.lambdag.background import Background
from authorcli.verification.lambdag.sentences import Sentences
from authorcli.verification.space import Sample, Space

MIN_WRITERS_PER_FEATURE = 2
_LEAST_VARIANCE = 0.002
_GENRE_WEIGHT = 10


class Statistics(NamedTuple):
    """Of each feature in one window."""

    mean: Floats
    variance: Floats
    weight: Floats
    """The inverse of a deviation's scale; 0 for a feature that too few writers use."""
    genres: Floats
    """Each genre's mean, if there are several."""

    @classmethod
    def of(cls, genres: Sequence[Sequence[Sample]], min_writers: int) -> Self:
        """Every genre counts the same, and a feature that tells genres apart counts less."""
        means = np.array([np.mean([each.mean for each in genre], axis=0) for genre in genres])
        square = np.mean([np.mean([w.mean_square for w in genre], axis=0) for genre in genres], 0)
        users = np.sum([each.mean > 0 for genre in genres for each in genre], axis=0)
        mean = means.mean(axis=0)
        variance = np.maximum(square - mean**2, 0) + _LEAST_VARIANCE
        weight = (users >= min_writers) / np.sqrt(variance + _GENRE_WEIGHT * means.var(axis=0))
        return cls(mean, variance, weight, means if len(means) > 1 else means[:0])

    def deviation(self, mean: Floats) -> Floats:
        """Saturates, so that no handful of features, such as a corpus's markup, can decide."""
        deviation: Floats = np.tanh((mean - self.mean) * self.weight)
        return deviation


@dataclass(frozen=True, eq=False)
class Cohort:
    space: Space
    statistics: Statistics
    sentences: Sentences
    writers: Sequence[Sample] = ()
    """Shipped statistics have none."""


@dataclass(frozen=True, eq=False)
class Summary:
    """A population of which only aggregate statistics are kept."""

    space: Space
    statistics: Statistics
    background: Background

    def cohort(self, without: Collection[int] = ()) -> Cohort:
        return self._cohort

    @cached_property
    def _cohort(self) -> Cohort:
        return Cohort(self.space, self.statistics, self.background.sentences())

    def sources_of(self, fingerprint: Hashes) -> frozenset[int]:
        return frozenset()


@dataclass(frozen=True, eq=False)
class Population:
    """Reference writers, kept whole so that any of them can be left out."""

    space: Space
    writers: Sequence[Sample]
    passages: Sequence[Hashes]
    """A fingerprint of each writer's texts."""

    def cohort(self, without: Collection[int] = ()) -> Cohort:
        writers = [each for number, each in enumerate(self.writers) if number not in without]
        return Cohort(
            self.space,
            Statistics.of([writers], MIN_WRITERS_PER_FEATURE),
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
        # What many of them hold is a form or a formula.
        return frozenset(sources if len(sources) <= len(self.writers) / 4 else ())

    @cached_property
    def _index(self) -> tuple[Hashes, Ints]:
        owners = np.repeat(np.arange(len(self.passages)), [len(each) for each in self.passages])
        return np.concatenate(self.passages), owners
