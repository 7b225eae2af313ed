"""From verification scores to a bounded likelihood ratio."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from authorcli.inference.verification.scorers import DISTANCE, QUALITY_MEASURES, Scores
from authorcli.inference.verification.trials import Trials
from authorcli.runtime.arrays import Flags, Floats, ratio, spread_of
from authorcli.runtime.schema import Schema

_ENFSI_SCALE = (
    (1, "weak"),
    (2, "moderate"),
    (3, "moderately strong"),
    (4, "strong"),
    (6, "very strong"),
    (math.inf, "extremely strong"),
)
# Prior standard deviations, in log odds per standard deviation of a score.
SPREAD_WITHIN_KIND, _SPREAD_OF_TOTAL, _SPREAD_OF_QUALITY = 0.3, 4.0, 0.4
_LEAST_TOTAL_WEIGHT = 0.05
LEAN = 0.1
"""The log10 ratio that any calibration may reach, so that it can at least show a direction."""
_KNEE = 0.8
_TRIALS_PER_WRITER = 4


class RatioCurve(Schema):
    """log10 LR = intercept + Σ weight × (score − centre), kept between `lowest` and `highest`."""

    weights: dict[str, float]
    centres: dict[str, float]
    intercept: float
    lowest: float = -99
    highest: float = 99

    @classmethod
    def fit(cls, trials: Trials, names: Sequence[str], spread: float = SPREAD_WITHIN_KIND) -> Self:
        """The prior pulls the cosines towards one common weight, and the distances to another."""
        table = np.stack([trials.scores[name] for name in names], axis=1)
        centres, scales = table.mean(axis=0), ratio(1, spread_of(table, axis=0))
        informative = min(trials.same.sum(), (~trials.same).sum())
        weights, intercept = fit_weights(
            (table - centres) * scales,
            trials.same,
            trials.importance,
            _prior(names, spread) / informative,
        )
        is_evidence = np.array([name not in QUALITY_MEASURES for name in names])
        if weights[is_evidence].sum() < _LEAST_TOTAL_WEIGHT:
            weights, intercept = is_evidence * _LEAST_TOTAL_WEIGHT / is_evidence.sum(), 0.0
        return cls(
            weights=dict(zip(names, (weights * scales / math.log(10)).tolist(), strict=True)),
            centres=dict(zip(names, centres.tolist(), strict=True)),
            intercept=intercept / math.log(10),
        ).bounded_by(trials)

    def bounded_by(self, trials: Trials) -> Self:
        """ELUB bounds. Trials that share writers are not independent, so few writers lower them."""
        ratios, same = self._unbounded(trials.scores), trials.same
        most = math.log10(_TRIALS_PER_WRITER * trials.writers)
        lowest, highest = (
            min(max(supported_bound(sign * ratios[true], sign * ratios[~true]), LEAN), most)
            for sign, true in ((-1, ~same), (1, same))
        )
        return self.model_copy(update={"lowest": -lowest, "highest": highest})

    def scaled(self, factor: float, offset: float = 0) -> Self:
        weights = {name: weight * factor for name, weight in self.weights.items()}
        return self.model_copy(
            update={"weights": weights, "intercept": self.intercept * factor + offset}
        )

    def log10_lr(self, scores: Scores | dict[str, Floats], bounded: bool = True) -> Floats:
        ratios = self._unbounded(scores)
        bounds = np.where(ratios > 0, self.highest, -self.lowest)
        return soft_bound(ratios, bounds) if bounded else ratios

    def _unbounded(self, scores: Scores | dict[str, Floats]) -> Floats:
        terms = (
            weight * (scores[name] - self.centres[name])
            for name, weight in self.weights.items()
            if name in scores
        )
        return np.asarray(sum(terms, self.intercept))


def soft_bound(values: Floats | float, bound: Floats | float) -> Floats:
    """Values near the bound bend towards it, and so keep their order."""
    knee, room = _KNEE * bound, (1 - _KNEE) * bound
    over = np.maximum(np.abs(values) - knee, 0)
    bounded: Floats = np.sign(values) * (np.abs(values) - over + room * over / (over + room))
    return bounded


def strength(log10_lr: float) -> str:
    """ENFSI's verbal scale."""
    if log10_lr == 0:
        return "none"
    return next(name for limit, name in _ENFSI_SCALE if abs(log10_lr) < limit)


def supported_bound(true: Floats, false: Floats) -> float:
    """The empirical bound on log10 LR (ELUB, Vergeer et al. 2016).

    The highest threshold up to which acting on the ratios beats ignoring them, supposing that the
    next trial on each side misleads.
    """
    thresholds = np.arange(0, math.log10(len(false) + 1), 0.01)
    misses = ((true[:, None] < thresholds).sum(axis=0) + 1) / (len(true) + 1)
    false_alarms = ((false[:, None] >= thresholds).sum(axis=0) + 1) / (len(false) + 1)
    useful = np.logical_and.accumulate(misses + 10**thresholds * false_alarms <= 1)
    return float(thresholds[useful].max(initial=0))


def _prior(names: Sequence[str], spread: float) -> Floats:
    """The weights' prior precision."""
    kinds = np.array(
        [name if name in QUALITY_MEASURES else str(name.endswith(DISTANCE)) for name in names]
    )
    together = (kinds[:, None] == kinds).astype(float)
    apart = np.eye(len(names)) - together / together.sum(axis=0)
    totals = np.where(np.isin(names, QUALITY_MEASURES), _SPREAD_OF_QUALITY, _SPREAD_OF_TOTAL)
    precision: Floats = apart / spread**2 + together / totals**2
    return precision


def fit_weights(
    scores: Floats, positive: Flags, importance: Floats, penalty: Floats
) -> tuple[Floats, float]:
    """Weights and intercept that minimise the two classes' mean losses plus w·penalty·w / 2.

    A higher score can only count for the positive class. Platt's soft targets keep the weights
    finite when the classes do not overlap.
    """
    # Imported here because it is slow to load, and a stored calibration needs no fitting.
    from scipy.optimize import minimize
    from scipy.special import expit

    counts = np.where(positive, positive.sum(), (~positive).sum())
    targets = np.where(positive, counts + 1, 1) / (counts + 2)
    shares = importance / np.where(positive, importance @ positive, importance @ ~positive)
    design = np.c_[scores, np.ones(len(scores))]
    padded = np.pad(penalty, (0, 1))

    def loss_and_gradient(line: Floats) -> tuple[float, Floats]:
        logits, pull = design @ line, padded @ line
        loss = shares @ (np.logaddexp(0, logits) - targets * logits) + line @ pull / 2
        return loss, design.T @ ((expit(logits) - targets) * shares) + pull

    line = minimize(
        loss_and_gradient,
        np.zeros(design.shape[1]),
        jac=True,
        method="L-BFGS-B",
        bounds=[*[(0, None)] * scores.shape[1], (None, None)],
        options={"ftol": 0, "gtol": 1e-8, "maxcor": 30},
    ).x
    return line[:-1], float(line[-1]) if line[:-1].any() else 0.0
