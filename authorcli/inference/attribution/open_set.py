"""How well candidates' own texts match, and how well outsiders' do, by length."""

import math
from dataclasses import dataclass

import numpy as np

from authorcli.inference.attribution.fusion import at_length
from authorcli.runtime.arrays import Floats, ratio, spread_of
from authorcli.runtime.schema import Schema

LEVELS = np.linspace(0, 1, 101)
_LENGTH_TOLERANCE = 1.25
_MAX_REFERENCE_WEIGHT = 100
_UNFAMILIAR_LEVEL = 10
_NEWTON_STEPS = 40
_MAX_LOGIT = 4.6  # A hundred quantiles cannot support odds beyond 100 to 1.


@dataclass(frozen=True)
class OpenSetRates:
    outsider_rate: float
    """The share of outsiders' texts that would match some candidate as well."""
    insider_rate: float
    """The share of the candidates' own texts that would match as badly."""
    p_none: float
    """The probability that no candidate wrote the text, at even prior odds."""


class ZNorm(Schema):
    """Z-norm: scales each candidate's matches by those of texts that they did not write.

    A candidate with more known text draws a larger and more variable share of any text's match.
    """

    shares: list[float]
    spreads: list[float]

    def __call__(self, matches: Floats) -> Floats:
        """`matches[text, author]` is NaN for authors whom the scoring model did not know."""
        shares = np.where(np.isnan(matches), 0, self.shares)
        total = np.nansum(matches, axis=1, keepdims=True)
        expected = total * shares / shares.sum(axis=1, keepdims=True)
        normalised: Floats = (matches - expected) / self.spreads + total / len(self.shares)
        return normalised


class OpenSet(Schema):
    """Quantiles of the best Z-normalised match over the candidates, by length and level."""

    levelling: ZNorm
    """The name is the one in model files."""
    lengths: list[float]
    insiders: list[list[float]]
    outsiders: list[list[float]]
    familiarity: list[list[float]]
    """Quantiles of the sum of all matches, which is low for text of another genre."""
    outsider_authors: int

    @property
    def longest(self) -> int:
        """Matches grow with length, so a text longer than this must be scored in pieces."""
        return math.ceil(self.lengths[-1] * _LENGTH_TOLERANCE)

    def rates(
        self, match: Floats, leader: int, length: int, reference: Floats | None = None
    ) -> OpenSetRates:
        """The outsider rate is of the `leader`'s match, and the insider rate of the best match.

        `reference[text, author]` holds real outsiders' matches at this length.
        """
        normalised = self.levelling(match[None])[0]
        inside = at_length(self.lengths, self.insiders, length)
        outside = at_length(self.lengths, self.outsiders, length)
        if reference is not None:
            real = self.levelling(reference).max(axis=1)
            weight = min(len(reference), _MAX_REFERENCE_WEIGHT)
            outside = mixture([(outside, self.outsider_authors), (real, weight)])
        return OpenSetRates(
            outsider_rate=1 - float(np.interp(normalised[leader], outside, LEVELS)),
            insider_rate=float(np.interp(normalised.max(), inside, LEVELS)),
            p_none=_p_none(normalised.max(), inside, outside),
        )

    def is_familiar(self, matches: Floats, length: int) -> bool:
        """Whether these texts are enough like the corpus for what was measured on it to hold."""
        typical = at_length(self.lengths, self.familiarity, length)
        return bool(np.median(matches.sum(axis=1)) >= typical[_UNFAMILIAR_LEVEL])


def quantiles(values: Floats, weights: Floats) -> Floats:
    order = np.argsort(values)
    middles = (np.cumsum(weights[order]) - weights[order] / 2) / weights.sum()
    return np.asarray(np.interp(LEVELS, middles, values[order]))


def mixture(parts: list[tuple[Floats, int]]) -> Floats:
    """The quantiles of samples pooled with the given weights."""
    weights = [np.full(len(sample), weight / len(sample)) for sample, weight in parts]
    return quantiles(np.concatenate([sample for sample, _ in parts]), np.concatenate(weights))


def _p_none(match: float, inside: Floats, outside: Floats) -> float:
    """Logistic regression between the two tables, so that a better match never looks worse."""
    values = np.r_[inside, outside]
    scale = float(ratio(1, spread_of(values)))
    slope, intercept = _fit_logistic((values - values.mean()) * scale, len(inside))
    logit = slope * (match - values.mean()) * scale + intercept
    return float(1 / (1 + np.exp(np.clip(logit, -_MAX_LOGIT, _MAX_LOGIT))))


def _fit_logistic(scores: Floats, positives: int) -> Floats:
    """Slope and intercept, with Platt's soft targets. The first `positives` are one class.

    Newton's method is written out because importing scipy's would slow every `attribute` call.
    """
    is_positive = np.arange(len(scores)) < positives
    counts = np.where(is_positive, positives, len(scores) - positives)
    targets = np.where(is_positive, counts + 1, 1) / (counts + 2)
    design, line = np.c_[scores, np.ones(len(scores))], np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        fitted = (1 + np.tanh(design @ line / 2)) / 2
        curvature = (design.T * (fitted * (1 - fitted) / counts)) @ design + 1e-9 * np.eye(2)
        line += (step := np.linalg.solve(curvature, design.T @ ((targets - fitted) / counts)))
        if np.abs(step).max() < 1e-6:
            break
    return line if line[0] > 0 else np.zeros(2)
