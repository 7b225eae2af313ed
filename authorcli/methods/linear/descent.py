"""The compiled inner loop of iterative ridge regression."""

import numba
import numpy as np

from authorcli.runtime.arrays import Floats, Ints


@numba.njit(cache=True, nogil=True, fastmath=True)
def sweep(
    starts: Ints,
    features: Ints,
    values: Floats,
    authors: Ints,
    penalties: Floats,
    order: Ints,
    step: float,
    duals: Floats,
    weights: Floats,
) -> None:
    """Solve for each row's duals in turn, for all authors at once, keeping weights = X'duals."""
    count = weights.shape[1]
    change = np.empty(count, np.float32)
    for row in order:
        for author in range(count):
            change[author] = (author == authors[row]) - penalties[row] * duals[row, author]
        curvature = penalties[row]
        for entry in range(starts[row], starts[row + 1]):
            value, feature = values[entry], weights[features[entry]]
            curvature += value * value
            for author in range(count):
                change[author] -= value * feature[author]
        for author in range(count):
            change[author] *= step / curvature
            duals[row, author] += change[author]
        for entry in range(starts[row], starts[row + 1]):
            value, feature = values[entry], weights[features[entry]]
            for author in range(count):
                feature[author] += value * change[author]
