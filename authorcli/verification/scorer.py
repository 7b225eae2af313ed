"""Every member's scores for a pair of samples, against one cohort."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from authorcli.arrays import Floats
from authorcli.syntax.parse import Parse
from authorcli.verification.cohort import Cohort, Statistics
from authorcli.verification.impostors import Impostors
from authorcli.verification.lambdag.verifier import LambdaG
from authorcli.verification.methods import similarity
from authorcli.verification.resemblance import closeness, likeness, unit
from authorcli.verification.settings import MEMBERS, VerifierSettings
from authorcli.verification.space import Sample, Space
from authorcli.verification.windows import WindowReader

Scores: TypeAlias = dict[str, float]
"""By member, by `MEMBER_closeness`, and by the circumstances below. Higher favours one author."""

CLOSENESS = "_closeness"
KNOWN_SIZE, UNKNOWN_SIZE = "known_size", "unknown_size"
KNOWN_TYPICALITY, UNKNOWN_TYPICALITY = "known_typicality", "unknown_typicality"
KNOWN_PECULIARITY, UNKNOWN_PECULIARITY = "known_peculiarity", "unknown_peculiarity"
KNOWN_STRANGENESS, UNKNOWN_STRANGENESS = "known_strangeness", "unknown_strangeness"
OWN_SPREAD, GENRE_GAP = "own_spread", "genre_gap"

CIRCUMSTANCES = (KNOWN_TYPICALITY, UNKNOWN_TYPICALITY, OWN_SPREAD)
"""Not evidence themselves. A likeness means less between texts that are both far from the cohort,
and a distance means less where the known author's own texts lie far apart."""

CHECKS = {
    **dict.fromkeys([KNOWN_STRANGENESS, KNOWN_PECULIARITY], KNOWN_SIZE),
    **dict.fromkeys([UNKNOWN_STRANGENESS, UNKNOWN_PECULIARITY, GENRE_GAP], UNKNOWN_SIZE),
}
"""Signs that a calibration does not apply, each with the size that it depends on.

Strangeness is how much of what is usual in the cohort a text lacks. Peculiarity is the likeness of
a text's alternate windows: how steadily it departs from the cohort, as a whole genre may.
"""

_WINDOWS_FOR_SPREAD = 6
_RIVALS = 80
_RIVAL_SIZES = (1, 2, 3, 4, 6, 9, 13, 18, 24)
_MOST_PARTS = 24
_CACHED = 128


class _Rivals(NamedTuple):
    size: int
    directions: dict[str, Floats]
    impostors: Impostors | None


class Scorer:
    def __init__(
        self, cohort: Cohort, members: Sequence[str], settings: VerifierSettings, seed: int = 0
    ) -> None:
        self.cohort, self._members, self._settings, self._seed = cohort, members, settings, seed
        self._views = {name: at for name, at in cohort.space.columns.items() if name in members}
        self.lambdag = LambdaG(cohort.sentences, settings.lambdag, seed)
        statistics, columns = cohort.statistics, cohort.space.columns.values()
        self._features_used = np.maximum(
            [np.count_nonzero(statistics.weight[at]) for at in columns], 1
        )
        self._genre_axes = unit(statistics.deviation(statistics.genres))
        self._deviation = lru_cache(_CACHED)(lambda each: statistics.deviation(each.mean))
        self._spread = lru_cache(_CACHED)(self._own_spread)
        self._peculiarity = lru_cache(_CACHED)(self._likeness_of_halves)
        self._rivals = lru_cache(4)(self._rivals_of_size)
        self._rival_cosines = lru_cache(_CACHED)(self._cosines_with_rivals)
        self._parts = lru_cache(_CACHED)(lambda each, size: each.parts(size, _MOST_PARTS))

    def at_most(self, known: Sample, unknown: Sample, sizes: tuple[int, int]) -> Scores:
        """A side that is longer than a calibration's trials is scored in parts of their size."""
        ours, theirs = self._parts(known, sizes[0]), self._parts(unknown, sizes[1])
        rows = [
            self(ours[part % len(ours)], theirs[part % len(theirs)])
            for part in range(max(len(ours), len(theirs)))
        ]
        return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}

    def __call__(self, known: Sample, unknown: Sample) -> Scores:
        ours, theirs = self._deviation(known), self._deviation(unknown)
        rivals = self._rivals(self._rival_size(known)) if self.cohort.writers else None
        cosines = [self._rival_cosines(each, rivals.size) for each in (known, unknown) if rivals]
        scores = {
            name: likeness(
                unit(ours[at]),
                unit(theirs[at]),
                (cosines[0][name], cosines[1][name]) if rivals else None,
            )
            for name, at in self._views.items()
        }
        if "lambdag" in self._members:
            scores["lambdag"] = self.lambdag.score(known.sentences, unknown.sentences)
        for name in _of_plugins(self._members):
            scores[name] = similarity(name, known.text(), unknown.text())
        if rivals and rivals.impostors:
            parts = self._parts(known, rivals.size)
            scores["impostors"] = float(
                np.mean([rivals.impostors.score(k, unknown) for k in parts])
            )
        near = closeness(known, unknown, self.cohort.statistics, self._views)
        sides = {KNOWN_PECULIARITY: known, UNKNOWN_PECULIARITY: unknown}
        peculiarities = {
            name: self._peculiarity(each) for name, each in sides.items() if each.size > 1
        }
        return {
            **scores,
            **{name + CLOSENESS: each for name, each in near.items()},
            KNOWN_TYPICALITY: -self._log_mean_square(ours),
            UNKNOWN_TYPICALITY: -self._log_mean_square(theirs),
            **self._spread(known),
            **peculiarities,
            KNOWN_SIZE: known.size,
            UNKNOWN_SIZE: unknown.size,
            KNOWN_STRANGENESS: self._strangeness(ours),
            UNKNOWN_STRANGENESS: self._strangeness(theirs),
            **self._genre_gap(ours - theirs),
        }

    def _log_mean_square(self, deviation: Floats) -> float:
        squares = [deviation[at] @ deviation[at] for at in self.cohort.space.columns.values()]
        return float(np.mean(np.log(np.maximum(squares, 1e-9) / self._features_used)))

    def _strangeness(self, deviation: Floats) -> float:
        lacking = (np.minimum(deviation[at], 0) for at in self.cohort.space.widespread.values())
        return float(np.mean([np.log(each @ each / max(len(each), 1) + 1e-9) for each in lacking]))

    def _genre_gap(self, difference: Floats) -> Scores:
        if not len(self._genre_axes):
            return {}
        return {GENRE_GAP: float(np.sqrt(np.linalg.norm(self._genre_axes @ difference)))}

    def _own_spread(self, known: Sample) -> Scores:
        if known.size < _WINDOWS_FOR_SPREAD or not self._views:
            return {}
        middle = known.size // 2
        halves = known.take(range(middle)), known.take(range(middle, known.size))
        near = closeness(*halves, self.cohort.statistics, self._views)
        return {OWN_SPREAD: -float(np.mean(list(near.values())))}

    def _likeness_of_halves(self, sample: Sample) -> float:
        halves = (sample.take(range(first, sample.size, 2)) for first in (0, 1))
        even, odd = (self.cohort.statistics.deviation(each.mean) for each in halves)
        views = self.cohort.space.columns.values()
        return float(np.mean([unit(even[at]) @ unit(odd[at]) for at in views]))

    def _rival_size(self, known: Sample) -> int:
        """As long as the known text, if enough of the cohort's writers have that much."""
        available = np.quantile([each.size for each in self.cohort.writers], 0.6)
        return max(size for size in _RIVAL_SIZES if size <= min(known.size, available))

    def _rivals_of_size(self, size: int) -> _Rivals:
        writers = [each for each in self.cohort.writers if each.size >= size][:_RIVALS]
        rates = np.array(
            [rate for each in writers for rate in each.blocks(size, _RIVALS // len(writers))]
        )
        deviations = self.cohort.statistics.deviation(rates)
        impostors = None
        if "impostors" in self._members:
            view = self.cohort.space.columns[self._settings.impostors.view]
            impostors = Impostors(rates, view, self._settings.impostors, self._seed)
        directions = {name: unit(deviations[:, at]) for name, at in self._views.items()}
        return _Rivals(size, directions, impostors)

    def _cosines_with_rivals(self, sample: Sample, size: int) -> dict[str, Floats]:
        directions, deviation = self._rivals(size).directions, self._deviation(sample)
        return {name: directions[name] @ unit(deviation[at]) for name, at in self._views.items()}


def evidence_in(scores: Scores, members: Sequence[str]) -> Scores:
    return {name: each for name, each in scores.items() if name.removesuffix(CLOSENESS) in members}


def scores_without_cohort(reader: WindowReader, known: Parse, unknown: Parse) -> Scores:
    """Closeness is the one built-in measure that needs no other writers."""
    texts = [reader(known), reader(unknown)]
    space = Space.fit(texts, min_writers=1)
    first, second = map(space.sample, texts)
    near = closeness(first, second, Statistics.of([[first, second]], 1), space.columns)
    own = {name: similarity(name, known, unknown) for name in _of_plugins(reader.members)}
    return own or {name + CLOSENESS: each for name, each in near.items()}


def _of_plugins(members: Sequence[str]) -> list[str]:
    return [each for each in members if each not in MEMBERS]
