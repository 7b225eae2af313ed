"""From the members' scores to each candidate's probability, at a text's length.

    logit = Σ_m weight_m(length) × score_m + bias(length)

Weights are non-negative. Every author counts the same in the fit, so the bias takes back whatever
a candidate gained from having more text.

A softmax of these is too sure of its clearest cases, where look-alike authors cause the errors.
So the leader's log odds over chance, z, become gain × z^power, and a temperature is found for
each text that gives the leader that probability.
"""

import numpy as np
from numpy.typing import ArrayLike

from authorcli.runtime.arrays import Floats, Ints
from authorcli.runtime.schema import Schema

_BISECTIONS = 24
_LOG_TEMPERATURE_RANGE = (-8.0, 2.0)


class Fusion(Schema):
    lengths: list[float]
    weights: list[list[float]]
    """By length and member."""
    biases: list[list[float]]
    """By length and author."""
    confidence: list[tuple[float, float]]
    """By length: the gain and power that turn the leader's lead into their log odds."""
    ceiling: float
    """The highest probability that the number of held-out works can support."""

    def logits(self, scores: Floats, lengths: Ints) -> Floats:
        return fuse(scores, lengths, self.lengths, self.weights, self.biases)

    def probabilities(self, logits: Floats, lengths: Ints) -> Floats:
        gain, power = at_length(self.lengths, self.confidence, lengths).T
        rivals = logits.shape[1] - 1
        highest = np.log(rivals * self.ceiling / (1 - self.ceiling))
        target = np.minimum(gain * lead(logits) ** power, highest)
        low, high = (np.full(len(logits), end) for end in _LOG_TEMPERATURE_RANGE)
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            too_sure = lead(logits * np.exp(middle)[:, None]) > target
            low, high = np.where(too_sure, low, middle), np.where(too_sure, middle, high)
        odds = np.exp((logits - logits.max(axis=1, keepdims=True)) * np.exp(low)[:, None])
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares


def fuse(
    scores: Floats, lengths: Ints, knots: ArrayLike, weights: ArrayLike, biases: ArrayLike
) -> Floats:
    """From [member, text, author] to [text, author]."""
    fused: Floats = np.einsum("mta,tm->ta", scores, at_length(knots, weights, lengths))
    return fused + at_length(knots, biases, lengths)


def lead(logits: Floats) -> Floats:
    """The leader's log odds under a softmax, minus the log odds of a random guess."""
    ranked = np.sort(logits, axis=1)
    rivals = np.logaddexp.reduce(ranked[:, :-1], axis=1) - np.log(logits.shape[1] - 1)
    margins: Floats = np.maximum(ranked[:, -1] - rivals, 0)
    return margins


def at_length(knots: ArrayLike, table: ArrayLike, lengths: ArrayLike) -> Floats:
    """Interpolate the table's rows in log length. Nothing is extrapolated."""
    rows = np.asarray(table, float)
    places = np.interp(np.log(lengths), np.log(knots), np.arange(len(rows)))
    below, share = places.astype(int), (places % 1)[..., None]
    mixed: Floats = (1 - share) * rows[below] + share * rows[np.minimum(below + 1, len(rows) - 1)]
    return mixed
