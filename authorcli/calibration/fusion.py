"""From the members' scores to each candidate's probability, at a text's length.

    logit = Σ_m weight_m(length) × score_m + bias(length)

Weights are non-negative. Every author counts the same in the fit, so the bias takes back whatever
a candidate gained from having more text.
"""

from typing import Self

import numpy as np

from authorcli.arrays import Floats, Ints
from authorcli.calibration.lengths import at_length
from authorcli.schema import Schema


class Fusion(Schema):
    lengths: list[float]
    weights: list[list[float]]
    """By length and member."""
    biases: list[list[float]]
    """By length and author."""
    ceiling: float
    """The highest probability that the number of held-out works can support."""

    @classmethod
    def from_arrays(cls, lengths: Floats, weights: Floats, biases: Floats, ceiling: float) -> Self:
        return cls(
            lengths=lengths.tolist(),
            weights=weights.tolist(),
            biases=biases.round(4).tolist(),
            ceiling=ceiling,
        )

    def logits(self, scores: Floats, lengths: Ints) -> Floats:
        """From [member, text, author] to [text, author]."""
        weights = at_length(self.lengths, self.weights, lengths)
        fused: Floats = np.einsum("mta,tm->ta", scores, weights)
        return fused + at_length(self.lengths, self.biases, lengths)

    def probabilities(self, logits: Floats) -> Floats:
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        shares = odds / odds.sum(axis=1, keepdims=True)
        even = 1 / shares.shape[1]
        lead = (shares.max(axis=1, keepdims=True) - even).clip(min=self.ceiling - even)
        capped: Floats = even + (shares - even) * (self.ceiling - even) / lead
        return capped
