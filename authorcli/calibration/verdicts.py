"""The rules that turn probabilities and ratios into verdicts."""

import math
from typing import Annotated

from pydantic import Field, PositiveInt

from authorcli.calibration.open_set import Standing
from authorcli.records import AttributionVerdict, VerificationVerdict
from authorcli.schema import Schema

Rate = Annotated[float, Field(gt=0, lt=1)]


class VerdictRules(Schema):
    min_probability: Rate = 0.9
    max_outsider_rate: Rate = 0.05
    max_insider_rate: Rate = 0.05
    min_p_none: Rate = 0.75
    """Where outsiders match no worse than candidates do, a bad match shows nothing."""
    min_words: PositiveInt = 25
    min_likelihood_ratio: Annotated[float, Field(gt=1)] = 10.0

    def attribution(self, probability: float, standing: Standing | None) -> AttributionVerdict:
        """`standing` is `None` when the author is known to be a candidate."""
        if standing is None or standing.outsider_rate <= self.max_outsider_rate:
            return "attributed" if probability >= self.min_probability else "inconclusive"
        if standing.insider_rate <= self.max_insider_rate and standing.p_none >= self.min_p_none:
            return "none"
        return "inconclusive"

    def verification(self, log10_lr: float) -> VerificationVerdict:
        if abs(log10_lr) < math.log10(self.min_likelihood_ratio):
            return "inconclusive"
        return "same" if log10_lr > 0 else "different"
