"""Fitting a `Fusion` to held-out scores, with priors that keep it from overfitting."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from authorcli.arrays import Flags, Floats
from authorcli.calibration.fusion import Fusion
from authorcli.calibration.held_out import HeldOut
from authorcli.calibration.lengths import at_length

_KNOTS = 9
_LATE_MEMBER_SHARE = 0.2
_SHARE_DEVIATION = 0.7
_EXPONENT_DEVIATION = 0.15
_BEND_DEVIATION = 0.1
_BIAS_DEVIATION = 1.0


def fit_fusion(scores: Floats, held_out: HeldOut) -> tuple[Fusion, Floats]:
    """The fusion of `scores[member, probe, author]`, and each probe's logits.

    A member that held out only some probes (the rest are NaN) joins in a second fit, on those.
    If no member scored a probe, its logits are NaN.
    """
    scored = ~np.isnan(scores[:, :, 0])
    early = scored.sum(axis=1) == scored.sum(axis=1).max()
    rows: Flags = np.asarray(scored[early].all(axis=0))
    knots = np.unique(np.geomspace(held_out.lengths.min(), held_out.lengths.max(), _KNOTS).round(2))
    even = np.ones(early.sum()) / early.sum()
    weights = np.zeros((len(knots), len(scores)))
    weights[:, early], biases = _fit(scores[early][:, rows], held_out[rows], even, knots, True)
    doubt = 1 / (held_out[rows].work_count + 2)
    ceiling = 1 - doubt + doubt / scores.shape[2]
    fusion = Fusion.from_arrays(knots, weights, biases, ceiling)
    logits = fusion.logits(np.nan_to_num(scores), held_out.lengths)
    logits[~rows] = np.nan
    if early.all():
        return fusion, logits

    rows = np.asarray(scored.all(axis=0))
    joined = np.concatenate([logits[None, rows], scores[~early][:, rows]])
    shares = np.r_[1 - _LATE_MEMBER_SHARE, np.full(len(joined) - 1, _LATE_MEMBER_SHARE)]
    second = _fit(joined, held_out[rows], shares, knots, False)[0]
    weights, biases = weights * second[:, :1], biases * second[:, :1]
    weights[:, ~early] = second[:, 1:]
    # These few probes set the mixture; all the probes still set the confidence.
    mixed = Fusion.from_arrays(knots, weights, biases, ceiling).logits(
        scores[:, rows], held_out.lengths[rows]
    )
    alone = _fit(joined[:1], held_out[rows], np.ones(1), knots, False)[0]
    logits[rows] = mixed / at_length(knots, alone, held_out.lengths[rows])
    return Fusion.from_arrays(knots, weights / alone, biases / alone, ceiling), logits


def _fit(
    scores: Floats, held_out: HeldOut, prior_shares: Floats, knots: Floats, with_bias: bool
) -> tuple[Floats, Floats]:
    """Weights and biases at the knots. With x the centred log length,

    weight_m = share_m × exp(gain + (slope + exponent_m) x + bend x²), bias = b × exp(tilt x).
    """
    members, _, author_count = scores.shape
    # An author with nothing held out would only ever be the wrong answer.
    present, truth = np.unique(held_out.authors, return_inverse=True)
    scores = scores[:, :, present] - scores[:, :, present].mean(axis=2, keepdims=True)
    spreads = scores.std(axis=(1, 2)).clip(min=1e-9)
    scores = (scores / spreads[:, None, None]).astype(np.float32)
    importance = held_out.balanced_weights()
    # Platt's soft targets stop a perfectly separated sample from claiming certainty.
    doubt = 1 / (held_out.work_count + 2)
    targets = (1 - doubt) * np.eye(len(present))[truth] + doubt / len(present)
    centre = np.log(held_out.lengths).mean()
    x = np.log(held_out.lengths) - centre
    deviations = np.r_[
        5.0, 1.0, _BEND_DEVIATION, 0.3,
        np.repeat([_SHARE_DEVIATION, _EXPONENT_DEVIATION], members),
        np.full(len(present), _BIAS_DEVIATION * with_bias),
    ]  # fmt: skip

    def expand(standard: Floats, x: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        (gain, slope, bend, tilt), rest = np.split(standard * deviations, [4])
        offsets, exponents, bias = np.split(rest, [members, 2 * members])
        shares = softmax(np.log(prior_shares) + offsets)
        growth = gain + np.outer(x, slope + exponents) + bend * x[:, None] ** 2
        return shares * np.exp(growth.clip(max=10)), np.exp(tilt * x), bias, shares

    def objective(standard: Floats) -> tuple[float, Floats]:
        weights, stretch, bias, shares = expand(standard, x)
        logits = np.einsum("mta,tm->ta", scores, weights.astype(np.float32)) + np.outer(
            stretch, bias
        )
        logs = log_softmax(logits, axis=1)
        errors = (np.exp(logs) - targets) * importance[:, None]
        by_weight = np.einsum("mta,ta->tm", scores, errors.astype(np.float32)) * weights
        by_probe = by_weight.sum(axis=1)
        gradient = np.r_[
            by_probe.sum(), by_probe @ x, by_probe @ x**2, (errors @ bias) @ (stretch * x),
            by_weight.sum(axis=0) - shares * by_probe.sum(), x @ by_weight, stretch @ errors,
        ]  # fmt: skip
        loss = -importance @ (targets * logs).sum(axis=1) + standard @ standard / 2
        return loss, gradient * deviations + standard

    best = minimize(
        objective, np.zeros(len(deviations)), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    weights, stretch, bias, _ = expand(best.x, np.log(knots) - centre)
    biases = np.zeros((len(knots), author_count))
    biases[:, present] = np.outer(stretch, bias)
    return weights / spreads, biases
