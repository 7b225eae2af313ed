"""How well candidates' own texts match, and how well outsiders' do, by length."""

import math
from dataclasses import dataclass

import numpy as np

from authorcli.arrays import Floats, ratio, spread_of
from authorcli.calibration.lengths import at_length
from authorcli.calibration.logistic import fit_logistic
from authorcli.schema import Schema

LEVELS = np.linspace(0, 1, 101)
_LENGTH_TOLERANCE = 1.25
_MAX_REFERENCE_WEIGHT = 100
_UNFAMILIAR_LEVEL = 10
_MAX_LOGIT = 4.6  # A hundred quantiles cannot support odds beyond 100 to 1.


@dataclass(frozen=True)
class Standing:
    outsider_rate: float
    """The share of outsiders' texts that would match some candidate as well."""
    insider_rate: float
    """The share of the candidates' own texts that would match as badly."""
    p_none: float
    """At even prior odds."""


class Levelling(Schema):
    """Evens out the matches that candidates get from texts that they did not write.

    A candidate with more known text draws a larger and more variable share of any text's match.
    """

    shares: list[float]
    spreads: list[float]

    def __call__(self, matches: Floats) -> Floats:
        """`matches[text, author]` is NaN for authors whom the scoring model did not know."""
        shares = np.where(np.isnan(matches), 0, self.shares)
        total = np.nansum(matches, axis=1, keepdims=True)
        expected = total * shares / shares.sum(axis=1, keepdims=True)
        levelled: Floats = (matches - expected) / self.spreads + total / len(self.shares)
        return levelled


class OpenSet(Schema):
    """Quantiles of the best levelled match over the candidates, by length and level."""

    levelling: Levelling
    lengths: list[float]
    insiders: list[list[float]]
    outsiders: list[list[float]]
    familiarity: list[list[float]]
    """Of the matches' sum, which falls for text of another kind than the corpus."""
    outsider_authors: int

    @property
    def longest(self) -> int:
        """Matches grow with length, so a text longer than this must be scored in pieces."""
        return math.ceil(self.lengths[-1] * _LENGTH_TOLERANCE)

    def standing(
        self, match: Floats, leader: int, length: int, reference: Floats | None = None
    ) -> Standing:
        """Naming the `leader` rests on their own match, and naming nobody on the best of any.

        `reference[text, author]` holds real outsiders' matches at this length.
        """
        levelled = self.levelling(match[None])[0]
        inside = at_length(self.lengths, self.insiders, length)
        outside = at_length(self.lengths, self.outsiders, length)
        if reference is not None:
            real = self.levelling(reference).max(axis=1)
            weight = min(len(reference), _MAX_REFERENCE_WEIGHT)
            outside = mixture([(outside, self.outsider_authors), (real, weight)])
        return Standing(
            outsider_rate=1 - float(np.interp(levelled[leader], outside, LEVELS)),
            insider_rate=float(np.interp(levelled.max(), inside, LEVELS)),
            p_none=_p_none(levelled.max(), inside, outside),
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
    slope, intercept = fit_logistic(
        (values - values.mean()) * scale, np.arange(len(values)) < len(inside)
    )
    logit = slope * (match - values.mean()) * scale + intercept
    return float(1 / (1 + np.exp(np.clip(logit, -_MAX_LOGIT, _MAX_LOGIT))))
