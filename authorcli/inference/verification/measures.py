"""All that the LR system reads of a pair of texts: the members' scores, and quality measures.

A quality measure says how to read the scores. Resemblance means less, for example, if both texts
are unlike the population, and difference means less if the known author varies as much.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import TypeAlias

import numpy as np

from authorcli.inference.verification.fusion import COMMON_VIEW, FusedMethods
from authorcli.inference.verification.normalisation import SNormalised
from authorcli.methods.population import CACHED_PROFILES, RARE, Population, shares_of
from authorcli.methods.resemblance import Cosine, min_max
from authorcli.methods.verifiers import PairScorer
from authorcli.runtime.arrays import ROUNDING, Floats, ratio
from authorcli.runtime.caching import cached
from authorcli.style.profiles import FeatureSpace, Profile

Measures: TypeAlias = dict[str, float]
"""By `kind`, or by `kind.name` for one member or view. A measure that cannot be taken is absent."""

SCORE, CLOSENESS, NORMALISED = EVIDENCE = "score", "closeness", "normalised"
"""A standard member's score, the min-max similarity on its view, and any other member's S-norm.
Higher favours one author."""
KNOWN_WORDS, QUESTIONED_WORDS = "log_known_words", "log_questioned_words"
WRITERS, WRITER_WORDS = "log_writers", "log_writer_words"

# The population's separation is measured on this many writers, and windows of each.
_WRITERS_TRIED, _WINDOWS_TRIED = 16, 12


class Measurer:
    def __init__(
        self,
        methods: FusedMethods,
        population: Population | None,
        about_population: Measures | None = None,
    ) -> None:
        """`about_population` stands in for what could be measured on its writers."""
        self.population, self._methods = population, methods
        self._space = population.space if population else methods.space
        self._views = [each for each in self._space.columns if each in methods.standard]
        self._read = list(dict.fromkeys([*self._views, COMMON_VIEW]))
        self._constant = {"has_syntax": float(methods.has_syntax)} | (about_population or {})
        self._scorers: dict[str, PairScorer] = {}
        self._others: dict[str, PairScorer] = {}
        if population:
            usable = (m for m in methods.standard if not methods.member(m).needs_writers)
            for name in methods.standard if population.writers else usable:
                self._scorers[name] = methods.scorer(name, population)
        if population and population.writers:
            self._constant |= describe(population, self._read)
            for name in (each for each in methods.members if each not in methods.standard):
                self._others[name] = SNormalised(partial(methods.scorer, name), population)
        self._within = cached(self._within_known, CACHED_PROFILES)
        self._typicality = cached(self._typicality_of, CACHED_PROFILES)

    def __call__(self, known: Profile, unknown: Profile) -> Measures:
        closeness = min_max(self._space, known.mean, unknown.mean)
        return {
            **{f"{SCORE}.{k}": each.score(known, unknown) for k, each in self._scorers.items()},
            **{f"{NORMALISED}.{k}": each.score(known, unknown) for k, each in self._others.items()},
            **_named(CLOSENESS, closeness, self._space, self._views),
            KNOWN_WORDS: math.log(known.words),
            QUESTIONED_WORDS: math.log(unknown.words),
            **self._within(known),
            **self._typicality("known", known),
            **self._typicality("questioned", unknown),
            **self._constant,
        }

    def _within_known(self, known: Profile) -> Measures:
        """How the known text resembles itself. Its alternate windows share subjects, and its
        halves do so less, so the difference shows how much a subject sways this kind of text."""
        if known.size < 2:
            return {}
        halves = known.halves()
        odd, even = (known.take(range(first, known.size, 2)) for first in (0, 1))
        found = {f"halves_{NORMALISED}.{k}": s.score(*halves) for k, s in self._others.items()}
        for kind, (first, second) in {"halves": halves, "alternate": (odd, even)}.items():
            closeness = min_max(self._space, first.mean, second.mean)
            found |= _named(f"{kind}_closeness", closeness, self._space, self._read)
            for view in self._read if self.population else ():
                assert self.population
                found[f"{kind}_cosine.{view}"] = Cosine(self.population, view).score(first, second)
        return found

    def _typicality_of(self, side: str, text: Profile) -> Measures:
        if not self.population:
            return {}
        space, mean, deviation = self._space, self.population.mean, self.population.deviation(text)
        lacking = space.by_view(np.minimum(deviation, 0) ** 2)
        measures = {
            "shortfall": np.log(ratio(lacking, space.by_view(mean**2 / (mean + RARE))) + ROUNDING),
            "spread": np.log(space.by_view(deviation**2) + ROUNDING),
            "overlap": min_max(space, text.mean, mean),
            "surprise": _surprise(space, text.mean, mean),
        }
        found: Measures = {}
        for kind, values in measures.items():
            found |= _named(f"{side}_{kind}", values, space, self._read)
        return found


def describe(population: Population, views: Collection[str]) -> Measures:
    """The population's size, how typical its own writers are of it, and how well they separate."""
    space, writers = population.space, population.writers
    found = {
        WRITERS: math.log(len(writers)),
        WRITER_WORDS: math.log(np.median([each.words for each in writers])),
    }
    surprises = [
        _surprise(
            space, each.mean, np.maximum(population.mean - share * each.mean, 0) / (1 - share)
        )
        for each, share in zip(writers[:_WRITERS_TRIED], shares_of(writers).tolist(), strict=False)
    ]
    found |= _named("usual_surprise", np.mean(surprises, axis=0), space, views)
    divisible = [each for each in writers if each.size > 1][:_WRITERS_TRIED]
    pairs = [each.halves(_WINDOWS_TRIED) for each in divisible]
    if len(pairs) < 2:
        return found
    same = np.eye(len(pairs), dtype=bool)
    sides = [np.array([population.deviation(pair[n]) for pair in pairs]) for n in (0, 1)]
    for view in views:
        ours, theirs = (each[:, space.columns[view]] for each in sides)
        cosines = ratio(
            ours @ theirs.T, np.outer(*(np.linalg.norm(x, axis=1) for x in (ours, theirs)))
        )
        found[f"same_writer_cosine.{view}"] = float(cosines[same].mean())
        found[f"other_writer_cosine.{view}"] = float(cosines[~same].mean())
        found[f"other_writer_spread.{view}"] = float(cosines[~same].std())
    for kind, step in (("same", 0), ("other", 1)):
        tried = (
            min_max(space, pairs[n][0].mean, pairs[n - step][1].mean) for n in range(len(pairs))
        )
        found |= _named(f"{kind}_writer_closeness", np.mean([*tried], axis=0), space, views)
    return found


def is_read_by(members: Collection[str], measure: str) -> bool:
    """Whether a fusion of only these members would take the measure."""
    kind, _, name = measure.partition(".")
    return not name or name in members or (name == COMMON_VIEW and kind not in EVIDENCE)


def evidence_in(measures: Mapping[str, float]) -> dict[str, float]:
    """The scores, under the names that a result gives them."""
    parts = ((*measure.partition("."), value) for measure, value in measures.items())
    return {name + "_closeness" * (k == CLOSENESS): v for k, _, name, v in parts if k in EVIDENCE}


def _surprise(space: FeatureSpace, rates: Floats, mean: Floats) -> Floats:
    """The cross-entropy of a text under the population's rates, which length does not change."""
    return ratio(-space.by_view(rates * np.log(mean + RARE)), space.by_view(rates))


def _named(kind: str, values: Floats, space: FeatureSpace, views: Iterable[str]) -> Measures:
    by_view = dict(zip(space.columns, values.tolist(), strict=True))
    return {f"{kind}.{view}": by_view[view] for view in views}
