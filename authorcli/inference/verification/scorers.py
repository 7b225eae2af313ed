"""Every score for a pair of texts: the methods' own, and those that describe the case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from authorcli.methods.population import CACHED_PROFILES, FeatureStatistics, Population
from authorcli.methods.resemblance import minus_log_distances, unit
from authorcli.methods.settings import VerifierSettings
from authorcli.methods.verifiers import (
    Comparison,
    PairScorer,
    VerificationMethod,
    fusion_member,
    verification_method,
)
from authorcli.runtime.arrays import Floats
from authorcli.style.profiles import FeatureSpace, Profile, Windows
from authorcli.style.representation import Representation, representation
from authorcli.syntax.parse import Parse

Scores: TypeAlias = dict[str, float]
"""By member, by member and `DISTANCE`, and by the names below. Higher favours one author."""

FUSION = "fusion"
# The strings are stored in calibration files, and the first is part of the JSON output.
DISTANCE = "_closeness"
KNOWN_SIZE, UNKNOWN_SIZE = "known_size", "unknown_size"
KNOWN_TYPICALITY, UNKNOWN_TYPICALITY = "known_typicality", "unknown_typicality"
KNOWN_SPLIT_HALF, UNKNOWN_SPLIT_HALF = "known_peculiarity", "unknown_peculiarity"
KNOWN_SHORTFALL, UNKNOWN_SHORTFALL = "known_strangeness", "unknown_strangeness"
OWN_SPREAD, GENRE_GAP = "own_spread", "genre_gap"

QUALITY_MEASURES = (KNOWN_TYPICALITY, UNKNOWN_TYPICALITY, OWN_SPREAD)
"""These are not evidence, but say how to read it. A high cosine means less if both texts are far
from the population, and a distance means less if the known author's own texts lie far apart."""

FIT_CHECKS = {
    **dict.fromkeys([KNOWN_SHORTFALL, KNOWN_SPLIT_HALF], KNOWN_SIZE),
    **dict.fromkeys([UNKNOWN_SHORTFALL, UNKNOWN_SPLIT_HALF, GENRE_GAP], UNKNOWN_SIZE),
}
"""Signs that a calibration does not apply to a case, each with the size that it depends on.

The shortfall is how far a text lacks the population's usual features. The split-half cosine, of its
odd and even windows, is how steadily it departs from the population. Another genre raises both.
"""

_WINDOWS_FOR_SPREAD = 6
_FIT_VIEW = "masked"
"""Always counted, so that the fit checks have a view to read whatever the method."""


@dataclass(frozen=True)
class FusedMethods:
    """The members of a fusion, or one method alone, with their settings and language."""

    members: Sequence[str]
    settings: VerifierSettings
    language: str
    method: str = FUSION

    def member(self, name: str) -> VerificationMethod:
        return verification_method(name) if name == self.method else fusion_member(name)

    @cached_property
    def views(self) -> Mapping[str, Representation]:
        views: dict[str, Representation] = {}
        for name in self.members:
            views |= self.member(name).views_for(self.settings.section(name), self.language)
        return views | {_FIT_VIEW: representation(_FIT_VIEW)}

    @property
    def version(self) -> str:
        """The method's, followed by that of each member or view that is past its first."""
        members = ((name, self.member(name)) for name in self.members if name != self.method)
        parts = [(name, each.version) for name, each in members]
        parts += [(name, each.version) for name, each in self.views.items()]
        later = "".join(f"+{name}@{version}" for name, version in parts if version != "1")
        return verification_method(self.method).version + later

    def windows(self, parse: Parse) -> Windows:
        return Windows.of(parse, self.views, self.language)

    def scorers(self, population: Population, seed: int) -> dict[str, PairScorer]:
        return {
            name: make(population, self.settings.section(name), seed)
            for name in self.members
            if (make := self.member(name).scorer)
        }

    def comparisons(self, known: Parse, unknown: Parse) -> dict[str, Comparison]:
        """By each member's published formula, if it has one."""
        return {
            name: compare(self.settings.section(name), self.language, known, unknown)
            for name in self.members
            if (compare := self.member(name).published)
        }


class PairScorers:
    def __init__(self, population: Population, methods: FusedMethods, seed: int = 0) -> None:
        self.population, self._scorers = population, methods.scorers(population, seed)
        statistics, columns = population.statistics, population.space.columns
        self._views = {name: at for name, at in columns.items() if name in methods.members}
        self._features_used = np.maximum(
            [np.count_nonzero(statistics.weight[at]) for at in columns.values()], 1
        )
        self._genre_axes = unit(statistics.deviation(statistics.genres))
        self._spread = lru_cache(CACHED_PROFILES)(self._own_spread)
        self._split_half = lru_cache(CACHED_PROFILES)(self._cosine_of_halves)
        self._parts = lru_cache(CACHED_PROFILES)(Profile.parts)

    def at_most(self, known: Profile, unknown: Profile, sizes: tuple[int, int]) -> Scores:
        """A side that is longer than a calibration's trials is scored in parts of their size."""
        ours, theirs = self._parts(known, sizes[0]), self._parts(unknown, sizes[1])
        rows = [
            self(ours[part % len(ours)], theirs[part % len(theirs)])
            for part in range(max(len(ours), len(theirs)))
        ]
        return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}

    def __call__(self, known: Profile, unknown: Profile) -> Scores:
        ours, theirs = self.population.deviation(known), self.population.deviation(unknown)
        near = minus_log_distances(known, unknown, self.population.statistics, self._views)
        sides = {KNOWN_SPLIT_HALF: known, UNKNOWN_SPLIT_HALF: unknown}
        split_halves = {
            name: self._split_half(each) for name, each in sides.items() if each.size > 1
        }
        return {
            **{name: each.score(known, unknown) for name, each in self._scorers.items()},
            **{name + DISTANCE: each for name, each in near.items()},
            KNOWN_TYPICALITY: -self._log_mean_square(ours),
            UNKNOWN_TYPICALITY: -self._log_mean_square(theirs),
            **self._spread(known),
            **split_halves,
            KNOWN_SIZE: known.size,
            UNKNOWN_SIZE: unknown.size,
            KNOWN_SHORTFALL: self._shortfall(ours),
            UNKNOWN_SHORTFALL: self._shortfall(theirs),
            **self._genre_gap(ours - theirs),
        }

    def _log_mean_square(self, deviation: Floats) -> float:
        squares = [deviation[at] @ deviation[at] for at in self.population.space.columns.values()]
        return float(np.mean(np.log(np.maximum(squares, 1e-9) / self._features_used)))

    def _shortfall(self, deviation: Floats) -> float:
        lacking = (np.minimum(deviation[at], 0) for at in self.population.space.widespread.values())
        return float(np.mean([np.log(each @ each / max(len(each), 1) + 1e-9) for each in lacking]))

    def _genre_gap(self, difference: Floats) -> Scores:
        if not len(self._genre_axes):
            return {}
        return {GENRE_GAP: float(np.sqrt(np.linalg.norm(self._genre_axes @ difference)))}

    def _own_spread(self, known: Profile) -> Scores:
        if known.size < _WINDOWS_FOR_SPREAD or not self._views:
            return {}
        middle = known.size // 2
        halves = known.take(range(middle)), known.take(range(middle, known.size))
        near = minus_log_distances(*halves, self.population.statistics, self._views)
        return {OWN_SPREAD: -float(np.mean(list(near.values())))}

    def _cosine_of_halves(self, profile: Profile) -> float:
        halves = (profile.take(range(first, profile.size, 2)) for first in (0, 1))
        even, odd = (self.population.statistics.deviation(each.mean) for each in halves)
        views = self.population.space.columns.values()
        return float(np.mean([unit(even[at]) @ unit(odd[at]) for at in views]))


def evidence_in(scores: Scores, members: Sequence[str]) -> Scores:
    return {name: each for name, each in scores.items() if name.removesuffix(DISTANCE) in members}


def scores_without_population(methods: FusedMethods, known: Parse, unknown: Parse) -> Scores:
    """Only the distances need no other writers, and the plugins that compare two texts."""
    texts = [methods.windows(known), methods.windows(unknown)]
    space = FeatureSpace.fit(texts, min_writers=1)
    first, second = map(space.profile, texts)
    statistics = FeatureStatistics.of([[first, second]], 1)
    direct = [name for name in methods.members if methods.member(name).similarity]
    population = Population(space, statistics, first.sentences)
    scorers = replace(methods, members=direct).scorers(population, 0)
    scores = {name: each.score(first, second) for name, each in scorers.items()}
    if len(direct) == len(methods.members):
        return scores
    near = minus_log_distances(first, second, statistics, space.columns)
    return scores | {name + DISTANCE: each for name, each in near.items()}
