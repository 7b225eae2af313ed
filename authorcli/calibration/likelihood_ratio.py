"""From a verification score to a bounded likelihood ratio."""

import math
from typing import Self

import numpy as np

from authorcli.arrays import Flags, Floats
from authorcli.calibration.logistic import fit_logistic
from authorcli.schema import Schema

_ENFSI_SCALE = (
    (1, "weak"),
    (2, "moderate"),
    (3, "moderately strong"),
    (4, "strong"),
    (6, "very strong"),
    (math.inf, "extremely strong"),
)


class RatioCurve(Schema):
    """log10 LR = slope × score + intercept, kept between `lowest` and `highest`."""

    slope: float
    intercept: float
    lowest: float
    highest: float
    score_range: tuple[float, float]
    """Outside this, a case is unlike any that the curve was fitted on."""
    typical_size: float

    @classmethod
    def fit(cls, scores: Floats, same: Flags, sizes: Floats) -> Self:
        mean, deviation = float(scores.mean()), max(float(scores.std()), 1e-9)
        slope, intercept = np.array(fit_logistic((scores - mean) / deviation, same)) / math.log(10)
        ratios = slope * (scores - mean) / deviation + intercept
        return cls(
            slope=slope / deviation,
            intercept=intercept - slope * mean / deviation,
            lowest=-_supported_bound(-ratios[~same], -ratios[same]),
            highest=_supported_bound(ratios[same], ratios[~same]),
            score_range=(scores.min() - deviation / 2, scores.max() + deviation / 2),
            typical_size=float(np.median(sizes)),
        )

    @property
    def neutral_score(self) -> float | None:
        """Where the ratio is 1; `None` if the scores told nothing, and it is 1 everywhere."""
        return -self.intercept / self.slope if self.slope else None

    def covers(self, score: float) -> bool:
        return self.score_range[0] <= score <= self.score_range[1]

    def log10_lr(self, score: float, size: float) -> float:
        """Less text than was typical shrinks the ratio. More never enlarges it."""
        bounded = min(max(self.slope * score + self.intercept, self.lowest), self.highest)
        return bounded * min(size / self.typical_size, 1.0)


def pair_size(known_words: int, unknown_words: int) -> float:
    """The inverse of a comparison's sampling variance, which the shorter side dominates."""
    return 1 / (1 / known_words + 1 / unknown_words)


def strength(log10_lr: float) -> str:
    """ENFSI's verbal scale."""
    if log10_lr == 0:
        return "none"
    return next(name for limit, name in _ENFSI_SCALE if abs(log10_lr) < limit)


def _supported_bound(true: Floats, false: Floats) -> float:
    """The empirical bound on log10 LR (ELUB, Vergeer et al. 2016).

    The highest threshold up to which acting on the ratios beats ignoring them, supposing that the
    next trial on each side misleads.
    """
    thresholds = np.arange(0, math.log10(len(false) + 1), 0.01)
    misses = ((true[:, None] < thresholds).sum(axis=0) + 1) / (len(true) + 1)
    false_alarms = ((false[:, None] >= thresholds).sum(axis=0) + 1) / (len(false) + 1)
    useful = np.logical_and.accumulate(misses + 10**thresholds * false_alarms <= 1)
    return float(thresholds[useful].max(initial=0))
