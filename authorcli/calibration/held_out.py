"""What is known of the held-out texts that calibration learns from."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from authorcli.arrays import Flags, Floats, Ints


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

    def balanced_weights(self) -> Floats:
        """Sum to the number of works, the independent samples, and are about equal by author."""
        works = np.bincount(self.authors[np.unique(self.works, return_index=True)[1]])[self.authors]
        weights = works / (works + 1) / np.bincount(self.authors)[self.authors]
        scaled: Floats = weights * self.work_count / weights.sum()
        return scaled
