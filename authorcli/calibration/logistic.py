"""Logistic regression on one score, in numpy: importing scipy would slow every answer."""

import numpy as np

from authorcli.arrays import Flags, Floats

_NEWTON_STEPS = 25


def fit_logistic(scores: Floats, positive: Flags) -> tuple[float, float]:
    """Slope and intercept of the log odds at even priors, for standardised scores.

    A higher score can only count for the positive class. Platt's soft targets keep the slope
    finite when the classes do not overlap.
    """
    counts = np.where(positive, positive.sum(), (~positive).sum())
    targets = np.where(positive, counts + 1, 1) / (counts + 2)
    design = np.stack([scores, np.ones_like(scores)], axis=1)
    line = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        fitted = (1 + np.tanh(design @ line / 2)) / 2
        curvature = (design.T * (fitted * (1 - fitted) / counts)) @ design + 1e-9 * np.eye(2)
        step = np.linalg.solve(curvature, design.T @ ((targets - fitted) / counts))
        line += step
        if np.abs(step).max() < 1e-6:
            break
    return (float(line[0]), float(line[1])) if line[0] > 0 else (0.0, 0.0)
