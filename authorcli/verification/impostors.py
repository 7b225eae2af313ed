"""The impostors method (Koppel and Winter, 2014).

The score is the share of rounds, each on a random part of the features, in which one text is
nearer to the other than any of a few impostors is. Features are drawn in groups, so that a round
is a sum of partial sums.
"""

from functools import lru_cache

import numpy as np

from authorcli.arrays import Floats
from authorcli.verification.settings import ImpostorSettings
from authorcli.verification.space import Sample

_GROUPS = 64


class Impostors:
    def __init__(self, rates: Floats, view: slice, settings: ImpostorSettings, seed: int) -> None:
        """`rates` has a row for each impostor's text."""
        self._view, rates = view, rates[:, view]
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
        self._best_impostor = lru_cache(64)(self._find_best_impostor)

    def score(self, known: Sample, unknown: Sample) -> float:
        own = self._min_max(self._vector(known)[None], self._vector(unknown))[0]
        return float(np.mean([own > self._best_impostor(each) for each in (known, unknown)]))

    def _vector(self, sample: Sample) -> Floats:
        vector: Floats = sample.mean[self._view] * self._rarity
        return vector

    def _find_best_impostor(self, sample: Sample) -> Floats:
        similarities = self._min_max(self._impostors, self._vector(sample))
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
