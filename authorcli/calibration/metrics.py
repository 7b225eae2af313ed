"""Measures of attribution. Authors are numbered from 0, and `OUTSIDER` is none of them."""

from collections.abc import Callable

import numpy as np

from authorcli.arrays import Flags, Floats, Ints
from authorcli.records import Estimate

OUTSIDER = -1
_RESAMPLES = 1000
_CONFIDENCE_BINS = 10


def accuracy(truth: Ints, answers: Ints) -> float:
    return float(np.mean(truth == answers))


def macro_f1(truth: Ints, answers: Ints) -> float:
    """The mean over the candidates who wrote something. As at PAN 2019, outsiders are no class."""
    size = max(truth.max(), answers.max()) + 2
    right, written, named = (
        np.bincount(each + 1, minlength=size)[1:]
        for each in (truth[truth == answers], truth, answers)
    )
    present = written > 0
    return float(np.sum(2 * right[present] / (written + named)[present]) / max(present.sum(), 1))


def calibration_error(confidence: Floats, right: Flags) -> float:
    """The expected gap between confidence and accuracy, over ten equal ranges of confidence."""
    bins = (confidence * _CONFIDENCE_BINS).astype(int).clip(max=_CONFIDENCE_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def bootstrap(
    measure: Callable[[Ints, Ints], float], truth: Ints, answers: Ints, seed: int
) -> Estimate:
    """The measure with its 95% percentile interval, resampling texts."""
    random = np.random.default_rng(seed)
    draws = (random.integers(len(truth), size=len(truth)) for _ in range(_RESAMPLES))
    low, high = np.quantile([measure(truth[rows], answers[rows]) for rows in draws], [0.025, 0.975])
    # Resampling a sample with no errors would claim that there can be none.
    low = min(low, 0.025 ** (1 / len(truth)))
    return Estimate(measure(truth, answers), float(low), float(high))


def share(flags: Flags) -> float | None:
    return float(flags.mean()) if len(flags) else None
