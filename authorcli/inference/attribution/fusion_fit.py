"""Fitting a `Fusion` to held-out scores, with priors that keep it from overfitting."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from authorcli.inference.attribution.fusion import Fusion, fuse, lead
from authorcli.inference.attribution.held_out import HeldOut
from authorcli.runtime.arrays import Flags, Floats, ratio

_KNOTS = 9
_LATE_MEMBER_SHARE = 0.25
_MAX_RESCALING = 1.5
_EXPONENT_DEVIATION = 0.15
_BEND_DEVIATION = 0.1
_CONFIDENCE_DEVIATION = 0.3


class _Priors(NamedTuple):
    """Standard deviations, in log odds."""

    shares: float
    biases: float


_FIRST_FIT, _SECOND_FIT = _Priors(0.7, 1.0), _Priors(0.2, 0.3)


def fit_fusion(scores: Floats, held_out: HeldOut, precisions: Floats) -> tuple[Fusion, Floats]:
    """The fusion of `scores[member, probe, author]`, and each probe's logits.

    A member that held out only some probes (the rest are NaN) joins in a second fit, on those.
    If no member scored a probe, its logits are NaN.
    """
    resolved = _resolved_shares(scores, precisions)
    scored = ~np.isnan(scores[:, :, 0])
    early = scored.sum(axis=1) == scored.sum(axis=1).max()
    rows: Flags = scored[early.argmax()]
    lengths, tested = held_out.lengths, held_out[rows]
    knots = np.unique(np.geomspace(lengths.min(), lengths.max(), _KNOTS).round(2))
    even = np.ones(early.sum()) / early.sum()
    weights = np.zeros((len(knots), len(scores)))
    weights[:, early], biases = _fit(
        scores[early][:, rows], resolved[early], tested, even, knots, _FIRST_FIT
    )
    logits = fuse(scores[early], lengths, knots, weights[:, early], biases)
    if not early.all():
        both: Flags = scored[early.argmin()]
        joined = np.concatenate([logits[None, both], scores[~early][:, both]])
        shares = np.r_[1 - _LATE_MEMBER_SHARE, np.full(len(joined) - 1, _LATE_MEMBER_SHARE)]
        # A partly held-out member is biased only if the authors have unequal amounts of text.
        unevenness = np.log(np.unique(held_out.authors, return_counts=True)[1]).std()
        priors = _SECOND_FIT._replace(biases=_SECOND_FIT.biases * unevenness)
        mixture, extra = _fit(
            joined, np.r_[1, resolved[~early]], held_out[both], shares, knots, priors
        )
        # These few probes set the members' relative weights. All probes set the overall scale.
        scale = _fit(joined[:1], np.ones(1), held_out[both], np.ones(1), knots, priors)[0]
        scale = np.maximum(scale, mixture[:, :1] / _MAX_RESCALING)
        scale[scale == 0] = 1
        mixture /= scale
        weights, biases = weights * mixture[:, :1], biases * mixture[:, :1] + extra / scale
        weights[:, ~early] = mixture[:, 1:]
        logits[both] = fuse(scores[:, both], lengths[both], knots, weights, biases)
    fusion = Fusion(
        lengths=knots.tolist(),
        weights=weights.tolist(),
        biases=biases.round(4).tolist(),
        confidence=_fit_confidence(logits[rows], tested, knots),
        ceiling=1 - tested.doubt + tested.doubt / scores.shape[2],
    )
    return fusion, logits


def _resolved_shares(scores: Floats, precisions: Floats) -> Floats:
    """How much of each member's variation from text to text is more than rounding error.

    This is the Wiener gain. Without it, a view that never varies, as punctuation does not in a
    transcript, would be scaled up until its rounding error outvoted the others.
    """
    signal = np.nanvar(scores - scores.mean(axis=2, keepdims=True), axis=1).mean(axis=1)
    noise = precisions**2 * np.nanmean(scores**2, axis=(1, 2))
    return ratio(signal, signal + noise)


def _fit_confidence(logits: Floats, held_out: HeldOut, knots: Floats) -> list[tuple[float, float]]:
    """At each knot, the gain and power that best predict whether the leader is right."""
    leads, authors = lead(logits), logits.shape[1]
    is_right = logits.argmax(axis=1) == held_out.authors
    right = (1 - held_out.doubt) * is_right + held_out.doubt / authors

    def objective(standard: Floats, importance: Floats) -> float:
        gain, power = np.exp(_CONFIDENCE_DEVIATION * standard)
        odds = gain * leads**power - np.log(authors - 1)
        return float(importance @ (np.logaddexp(0, odds) - right * odds) + standard @ standard / 2)

    curves, balanced = [], held_out.balanced_weights()
    for knot in knots:
        nearby = np.exp(-(np.log(held_out.lengths / knot) ** 2)) * balanced
        importance = nearby * min(held_out.work_count, _effective_count(nearby)) / nearby.sum()
        best = minimize(
            objective, np.zeros(2), (importance,), "L-BFGS-B", bounds=[(-5, 5), (-5, 0)]
        )
        gain, power = np.exp(_CONFIDENCE_DEVIATION * best.x).tolist()
        curves.append((gain, power))
    return curves


def _effective_count(weights: Floats) -> float:
    return float(weights.sum() ** 2 / (weights @ weights))


def _fit(
    scores: Floats,
    resolved: Floats,
    held_out: HeldOut,
    prior_shares: Floats,
    knots: Floats,
    priors: _Priors,
) -> tuple[Floats, Floats]:
    """Weights and biases at the knots. With x the centred log length,

    weight_m = share_m × exp(gain + (slope + exponent_m) x + bend x²), bias = b × exp(tilt x).
    """
    members, _, author_count = scores.shape
    # An author with no held-out text gets no bias: the fit would only see them as wrong answers.
    present, truth = np.unique(held_out.authors, return_inverse=True)
    scores = scores[:, :, present] - scores[:, :, present].mean(axis=2, keepdims=True)
    scales = ratio(resolved, scores.std(axis=(1, 2)))
    scores = (scores * scales[:, None, None]).transpose(1, 0, 2).astype(np.float32, order="C")
    importance = held_out.balanced_weights()
    doubt = held_out.doubt
    targets = (1 - doubt) * np.eye(len(present))[truth] + doubt / len(present)
    centre = np.log(held_out.lengths).mean()
    x = np.log(held_out.lengths) - centre
    deviations = np.r_[
        5.0, 1.0, _BEND_DEVIATION, 0.3,
        np.full(members, priors.shares),
        np.full(members, _EXPONENT_DEVIATION),
        np.full(len(present), priors.biases),
    ]  # fmt: skip

    def expand(standard: Floats, x: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        (gain, slope, bend, tilt), rest = np.split(standard * deviations, [4])
        offsets, exponents, bias = np.split(rest, [members, 2 * members])
        shares = softmax(np.log(prior_shares) + offsets)
        growth = gain + np.outer(x, slope + exponents) + bend * x[:, None] ** 2
        return shares * np.exp(growth.clip(max=10)), np.exp(tilt * x), bias, shares

    def objective(standard: Floats) -> tuple[float, Floats]:
        weights, stretch, bias, shares = expand(standard, x)
        fused = (weights.astype(np.float32)[:, None] @ scores)[:, 0]
        logs = log_softmax(fused + np.outer(stretch, bias), axis=1)
        errors = (np.exp(logs) - targets) * importance[:, None]
        by_weight = (scores @ errors.astype(np.float32)[..., None])[..., 0] * weights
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
    return weights * scales, biases
