"""A verifier that sees the population: is the known author nearer than the other writers are?"""

import numpy as np

from authorcli import Population, Profile, VerificationMethod


class Neighbours:
    def __init__(self, population: Population, settings: None, seed: int) -> None:
        self._population = population

    def score(self, known: Profile, unknown: Profile) -> float:
        """The log of how much further the other writers are, at the median."""
        others = [self._distance(each, unknown) for each in self._population.writers]
        return float(np.log(np.median(others) / self._distance(known, unknown)))

    def _distance(self, first: Profile, second: Profile) -> float:
        ours, theirs = (self._population.rates(each, "frequent_words") for each in (first, second))
        return float(np.abs(ours - theirs).sum()) + 1e-9


METHOD = VerificationMethod(scorer=Neighbours, views=["frequent_words"])
