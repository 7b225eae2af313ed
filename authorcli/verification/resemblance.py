"""Two measures of resemblance on one view.

Likeness asks whether two texts depart from the cohort in the same ways. It is the sharper, but
texts of one genre have it too. Closeness asks only whether they differ by more than sampling
explains, so it holds in a genre that the cohort has never seen.
"""

import numpy as np

from authorcli.arrays import ROUNDING, Floats, ratio
from authorcli.verification.cohort import Statistics
from authorcli.verification.space import Sample

_RARE = 0.01
_LEAST_DISTANCE, _USUAL_DISTANCE = 0.01, 0.05


def unit(vectors: Floats) -> Floats:
    """A deviation that is only rounding error has no direction, and becomes 0."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.where(lengths > ROUNDING, lengths, np.inf)[..., None]
    return scaled


def likeness(known: Floats, unknown: Floats, rivals: tuple[Floats, Floats] | None) -> float:
    """The cosine of unit deviations or, given each one's cosines with the cohort, its z-score."""
    cosine = float(known @ unknown)
    if rivals is None:
        return cosine
    return float(np.mean([ratio(cosine - each.mean(), _spread(each)) for each in rivals]))


def closeness(
    first: Sample, second: Sample, statistics: Statistics, views: dict[str, slice]
) -> dict[str, float]:
    """Minus the log of the squared distance that sampling leaves unexplained, in variances."""
    pooled = (first.mean * first.size + second.mean * second.size) / (first.size + second.size)
    expected = statistics.variance * (pooled + _RARE) / (statistics.mean + _RARE)
    ours, theirs = (
        next((_variance(each) for each in order if each.size > 1), expected)
        for order in ((first, second), (second, first))
    )
    weight = (statistics.weight > 0) / (expected + statistics.variance)
    excess = (first.mean - second.mean) ** 2 - ours / first.size - theirs / second.size
    noise = (ours * first.size + theirs * second.size) / (first.size + second.size)
    distances = {
        name: float(excess[each] @ weight[each]) / max(float(noise[each] @ weight[each]), ROUNDING)
        for name, each in views.items()
    }
    return {
        name: -float(np.log(max(_USUAL_DISTANCE + each, _LEAST_DISTANCE)))
        for name, each in distances.items()
    }


def _spread(cosines: Floats) -> float:
    """0 if the cohort's texts are all alike on this view, and so give no scale."""
    return spread if (spread := float(cosines.std())) > ROUNDING else 0.0


def _variance(sample: Sample) -> Floats:
    return (sample.mean_square - sample.mean**2) * (sample.size / (sample.size - 1))
