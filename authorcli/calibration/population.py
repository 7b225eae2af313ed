"""Reference writers, and the calibrations that can be fitted on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from authorcli.arrays import Ints
from authorcli.calibration.trials import Trials, Writer, held_out_trials, reachable_sizes
from authorcli.calibration.verification import SIZES
from authorcli.features.overlap import fingerprint, without_repeats
from authorcli.syntax.parse import Parse, join
from authorcli.verification.cohort import MIN_WRITERS_PER_FEATURE, Population
from authorcli.verification.scorer import Scorer
from authorcli.verification.space import Space
from authorcli.verification.windows import WindowReader, Windows


class Oeuvre(NamedTuple):
    """All of one writer's text, without repeats."""

    parse: Parse
    work_ends: Ints

    @classmethod
    def of(cls, works: Sequence[Sequence[Parse]]) -> Self:
        left = iter(without_repeats([text for work in works for text in work]))
        kept = [[part for _ in work for part in next(left)] for work in works]
        ends = np.cumsum([sum(map(len, work)) for work in kept])
        return cls(join([part for work in kept for part in work]), ends)

    def writer(self, windows: Windows, space: Space) -> Writer:
        words = np.stack([windows.edges[:-1], windows.edges[1:] - 1], axis=1)
        return Writer(space.sample(windows), np.searchsorted(self.work_ends, words, "right"))


class LabelledPair(NamedTuple):
    known: Parse
    unknown: Parse
    same: bool
    writers: frozenset[int]
    """Those of the reference whose texts are in this pair."""


@dataclass(frozen=True, eq=False)
class Reference:
    reader: WindowReader
    population: Population
    writers: Sequence[Writer]

    @classmethod
    def of(
        cls, oeuvres: Sequence[Oeuvre], reader: WindowReader, advance: Callable[[], None]
    ) -> Self:
        windows = []
        for each in oeuvres:
            windows.append(reader(each.parse))
            advance()
        space = Space.fit(windows, MIN_WRITERS_PER_FEATURE)
        writers = [each.writer(read, space) for each, read in zip(oeuvres, windows, strict=True)]
        prints = [fingerprint(each.parse) for each in oeuvres]
        return cls(reader, Population(space, [each.sample for each in writers], prints), writers)

    @cached_property
    def has_separate_works(self) -> bool:
        return reachable_sizes(self.writers, (1, 1)) is not None

    @cached_property
    def _divided(self) -> Sequence[Writer]:
        return self.writers if self.has_separate_works else [w.undivided() for w in self.writers]

    def reachable(self, sizes: tuple[int, int]) -> tuple[int, int] | None:
        return reachable_sizes(self._divided, sizes)

    def grid(self) -> list[tuple[int, int]]:
        """Every pair of sizes up to the largest that the writers can supply."""
        largest = self.reachable((SIZES[-1], SIZES[-1]))
        if not largest:
            return []
        known, unknown = ([*(n for n in SIZES if n < top * 0.7), top] for top in largest)
        return list(product(known, unknown))

    def trials(self, sizes: tuple[int, int], seed: int) -> Trials:
        members, settings = self.reader.members, self.reader.settings
        return held_out_trials(self.population, self._divided, sizes, members, settings, seed)

    def trials_of(self, pairs: Sequence[LabelledPair], seed: int) -> Trials:
        rows, reader, space = [], self.reader, self.population.space
        for known, unknown, same, writers in pairs:
            scorer = Scorer(self.population.cohort(writers), reader.members, reader.settings, seed)
            rows.append((scorer(space.sample(reader(known)), space.sample(reader(unknown))), same))
        return Trials.of(rows, len(self.writers))
