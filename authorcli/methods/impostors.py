"""The impostors method (Koppel and Winter, 2014).

The score is the share of rounds, each on a random part of the features, in which one text is
nearer to the other than any of a few impostors is. Features are drawn in groups, so that a round
is a sum of partial sums.
"""

from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, PositiveInt

from authorcli.methods.population import CACHED_PROFILES, Population
from authorcli.methods.verifiers import VerificationMethod
from authorcli.runtime.arrays import Floats
from authorcli.runtime.caching import cached
from authorcli.runtime.schema import Schema, Share
from authorcli.style.profiles import Profile
from authorcli.style.representation import representation

_GROUPS, _IMPOSTORS = 64, 48


class ImpostorSettings(Schema):
    view: Literal["characters", "space_free_4grams"] = "characters"
    rounds: Annotated[int, Field(ge=1, le=10_000)] = 100
    per_round: PositiveInt = 10
    feature_share: Share = 0.5


IMPOSTORS_PAPER = {"view": "space_free_4grams", "per_round": 25}


class ImpostorScorer:
    """Impostors are as long as the known text, which is cut into parts if they cannot be."""

    def __init__(self, population: Population, settings: ImpostorSettings, seed: int) -> None:
        self._population, columns = population, population.space.columns[settings.view]
        self._parts = lru_cache(CACHED_PROFILES)(Profile.parts)
        self._impostors = lru_cache(4)(
            lambda size: Impostors(population.stretches(size, _IMPOSTORS), columns, settings, seed)
        )

    def score(self, known: Profile, unknown: Profile) -> float:
        size = self._population.stretch_size(known)
        impostors = self._impostors(size)
        return float(np.mean([impostors.score(each, unknown) for each in self._parts(known, size)]))


class Impostors:
    def __init__(
        self, texts: list[Profile], view: slice, settings: ImpostorSettings, seed: int
    ) -> None:
        self._view, rates = view, np.array([each.mean[view] for each in texts])
        self._rarity = (
            np.log((len(rates) + 1) / (1 + (rates > 0).sum(axis=0)), dtype=np.float32) + 1
        )
        self._impostors = rates * self._rarity
        random = np.random.default_rng(seed)
        # Columns are in the order of their hashes, so neighbours are a random group.
        self._starts = np.linspace(0, rates.shape[1], _GROUPS, endpoint=False).astype(int)
        self._groups = random.random((_GROUPS, settings.rounds)) < settings.feature_share
        lots = random.random((len(rates), settings.rounds))
        self._present = lots.argsort(axis=0) < settings.per_round
        self._best_impostor = cached(self._find_best_impostor, 64)

    def score(self, known: Profile, unknown: Profile) -> float:
        own = self._min_max(self._vector(known)[None], self._vector(unknown))[0]
        return float(np.mean([own > self._best_impostor(each) for each in (known, unknown)]))

    def _vector(self, profile: Profile) -> Floats:
        vector: Floats = profile.mean[self._view] * self._rarity
        return vector

    def _find_best_impostor(self, profile: Profile) -> Floats:
        similarities = self._min_max(self._impostors, self._vector(profile))
        best: Floats = (similarities * self._present).max(axis=0)
        return best

    def _min_max(self, rows: Floats, vector: Floats) -> Floats:
        """As [row, round]."""
        least, most = (
            np.add.reduceat(pick(rows, vector), self._starts, axis=1) @ self._groups
            for pick in (np.minimum, np.maximum)
        )
        similarities: Floats = least / np.maximum(most, 1e-9)
        return similarities


METHOD = VerificationMethod(
    scorer=ImpostorScorer,
    views=lambda settings, language: {settings.view: representation(settings.view)},
    has_paper_preset=True,
    needs_writers=True,
)
