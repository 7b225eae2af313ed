"""Logistic regression with no negative weight, in numpy: scipy is slow to import."""

import numpy as np

from authorcli.arrays import Flags, Floats

_NEWTON_STEPS = 40


def fit_logistic(scores: Floats, positive: Flags) -> tuple[float, float]:
    """Slope and intercept of the log odds at even priors, for standardised scores."""
    (slope,), intercept = fit_weights(
        scores[:, None], positive, np.ones(len(scores)), np.zeros((1, 1))
    )
    return float(slope), intercept


def fit_weights(
    scores: Floats, positive: Flags, importance: Floats, penalty: Floats
) -> tuple[Floats, float]:
    """Weights and intercept that minimise the two classes' mean losses plus w·penalty·w / 2.

    A higher score can only count for the positive class. Platt's soft targets keep the weights
    finite when the classes do not overlap.
    """
    counts = np.where(positive, positive.sum(), (~positive).sum())
    targets = np.where(positive, counts + 1, 1) / (counts + 2)
    shares = importance / np.where(positive, importance @ positive, importance @ ~positive)
    design = np.c_[scores, np.ones(len(scores))]
    padded, free = np.pad(penalty, (0, 1)), np.ones(design.shape[1], bool)
    while True:
        line = np.zeros(len(free))
        line[free] = _newton(design[:, free], targets, shares, padded[np.ix_(free, free)])
        if line[:-1].min() >= 0:
            return line[:-1], float(line[-1]) if line[:-1].any() else 0.0
        free[line[:-1].argmin()] = False


def _newton(design: Floats, targets: Floats, shares: Floats, penalty: Floats) -> Floats:
    line = np.zeros(design.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = (1 + np.tanh(design @ line / 2)) / 2
        curvature = (design.T * (fitted * (1 - fitted) * shares)) @ design + penalty
        slope = design.T @ ((targets - fitted) * shares) - penalty @ line
        step = np.linalg.solve(curvature + 1e-9 * np.eye(len(line)), slope)
        line += step
        if np.abs(step).max() < 1e-6:
            break
    return line
