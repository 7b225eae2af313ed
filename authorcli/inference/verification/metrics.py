"""Measures of verification: PAN's, and those of forensic likelihood ratios."""

import math

import numpy as np

from authorcli.inference.attribution.metrics import share
from authorcli.records import (
    MisleadingRates,
    Notice,
    TippettPoint,
    TrialSummary,
    VerificationEvaluation,
)
from authorcli.runtime.arrays import Flags, Floats

UNANSWERED = 0.5
_SUREST = 10
"""A probability of exactly 0 or 1 counts as this log10 ratio, which keeps Cllr finite."""
_TIPPETT_STEP = 0.05
_QUANTILES = np.linspace(0.005, 0.995, 100)


def auc(same: Flags, probabilities: Floats) -> float:
    different = np.sort(probabilities[~same])
    beaten = sum(
        np.searchsorted(different, probabilities[same], side) for side in ("left", "right")
    )
    return float(np.mean(beaten) / 2 / len(different))


def c_at_1(same: Flags, probabilities: Floats) -> float:
    unanswered = probabilities == UNANSWERED
    right = ((probabilities > UNANSWERED) == same) & ~unanswered
    return float(right.mean() * (1 + unanswered.mean()))


def f1(same: Flags, probabilities: Floats) -> float:
    """Over the answered problems, as at PAN 2020."""
    hits, false_alarms, misses, _ = _outcomes(same, probabilities)
    return 2 * hits / max(2 * hits + false_alarms + misses, 1)


def f05u(same: Flags, probabilities: Floats) -> float:
    """F0.5 that takes an unanswered problem for a miss (Bevendorff et al., 2019)."""
    hits, false_alarms, misses, unanswered = _outcomes(same, probabilities)
    return 1.25 * hits / max(1.25 * hits + 0.25 * (misses + unanswered) + false_alarms, 1e-9)


def cllr(same: Flags, log10_lrs: Floats) -> float:
    """0 is perfect, and 1 is what always answering "cannot tell" costs."""
    costs = np.logaddexp(0, np.where(same, -log10_lrs, log10_lrs) * math.log(10))
    return float((costs[same].mean() + costs[~same].mean()) / 2 / math.log(2))


def cllr_min(same: Flags, log10_lrs: Floats) -> float:
    """The Cllr left after the best recalibration that keeps the answers' order."""
    from scipy.optimize import isotonic_regression

    _, places, counts = np.unique(log10_lrs, return_inverse=True, return_counts=True)
    best = isotonic_regression(np.bincount(places, same) / counts, weights=counts).x[places]
    return cllr(same, log_odds(best) - math.log10(same.sum() / (~same).sum()))


def summary_of(same: Flags, log10_lrs: Floats, writers: int, circles: int) -> TrialSummary:
    ours, theirs = (
        tuple(np.quantile(log10_lrs[rows], _QUANTILES, method="inverted_cdf").round(3).tolist())
        for rows in (same, ~same)
    )
    return TrialSummary(int(same.sum()), int((~same).sum()), ours, theirs, writers, circles)


def log_odds(probabilities: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        odds: Floats = np.log10(probabilities) - np.log10(1 - probabilities)
    return odds.clip(-_SUREST, _SUREST)


def measure_verification(
    name: str,
    method: str,
    same: Flags,
    probabilities: Floats,
    min_ratio: float = 10,
    warnings: tuple[Notice, ...] = (),
    signature: str = "",
) -> VerificationEvaluation:
    ratios, bar = log_odds(probabilities), math.log10(min_ratio) - 1e-9
    reach = math.ceil(min(np.abs(ratios).max(), 4) / _TIPPETT_STEP) + 1
    steps = np.arange(-reach, reach + 1) * _TIPPETT_STEP
    return VerificationEvaluation(
        id=name,
        method=method,
        problems=len(same),
        auc=auc(same, probabilities),
        c_at_1=c_at_1(same, probabilities),
        f1=f1(same, probabilities),
        f05u=f05u(same, probabilities),
        brier=1 - float(np.mean((probabilities - same) ** 2)),
        cllr=cllr(same, ratios),
        cllr_min=cllr_min(same, ratios),
        with_verdict=float(np.mean(np.abs(ratios) >= bar)),
        misleading=MisleadingRates(
            different_leaning_same=share(ratios[~same] > 0),
            same_leaning_different=share(ratios[same] < 0),
            different_called_same=share(ratios[~same] >= bar),
            same_called_different=share(ratios[same] <= -bar),
        ),
        tippett=tuple(
            TippettPoint(round(at, 2), *(float(np.mean(ratios[s] >= at)) for s in (same, ~same)))
            for at in steps.tolist()
        ),
        warnings=warnings,
        signature=signature,
    )


def _outcomes(same: Flags, probabilities: Floats) -> tuple[int, int, int, int]:
    yes, no = probabilities > UNANSWERED, probabilities < UNANSWERED
    counted = (yes & same, yes & ~same, no & same, ~yes & ~no)
    hits, false_alarms, misses, unanswered = (int(each.sum()) for each in counted)
    return hits, false_alarms, misses, unanswered
