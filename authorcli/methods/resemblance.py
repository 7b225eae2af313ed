"""Two measures of resemblance on one view.

The cosine asks whether two texts depart from the population in the same ways. It is the sharper,
but any two texts of a kind that the population lacks score well on it. The min-max similarity
(Ružička's, as Koppel and Winter use it) needs no population.
"""

from typing import NamedTuple

import numpy as np

from authorcli.methods.population import Population
from authorcli.runtime.arrays import ROUNDING, Floats, ratio
from authorcli.style.profiles import FeatureSpace, Profile


class Cosine(NamedTuple):
    population: Population
    view: str

    def score(self, known: Profile, unknown: Profile) -> float:
        columns = self.population.space.columns[self.view]
        ours, theirs = (self.population.deviation(each)[columns] for each in (known, unknown))
        lengths = float(np.sqrt((ours @ ours) * (theirs @ theirs)))
        # A deviation that is only rounding error has no direction.
        return float(ours @ theirs) / lengths if lengths > ROUNDING else 0.0


def min_max(space: FeatureSpace, first: Floats, second: Floats) -> Floats:
    """For each view."""
    return ratio(*(space.by_view(pick(first, second)) for pick in (np.minimum, np.maximum)))
