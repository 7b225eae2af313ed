"""What is known of the held-out texts that calibration learns from."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from authorcli.arrays import Flags, Floats, Ints

_MAX_UPWEIGHTING = 10


@dataclass(frozen=True)
class HeldOut:
    """Who wrote each probe, how long it is, and the work that it is from."""

    authors: Ints
    lengths: Ints
    works: Ints

    def __getitem__(self, rows: Flags) -> Self:
        return type(self)(self.authors[rows], self.lengths[rows], self.works[rows])

    @property
    def work_count(self) -> int:
        return len(np.unique(self.works))

    @property
    def doubt(self) -> float:
        """Platt's allowance for an error that a sample of this size could have missed."""
        return 1 / (self.work_count + 2)

    def balanced_weights(self) -> Floats:
        """Equal by author, and summing to the number of works: the independent samples.

        An author with under a tenth of the largest's text counts for less in proportion: a
        handful of texts would otherwise steer the whole fit.
        """
        counts = np.bincount(self.authors)
        weights = 1 / np.maximum(counts, counts.max() / _MAX_UPWEIGHTING)[self.authors]
        scaled: Floats = weights * self.work_count / weights.sum()
        return scaled
