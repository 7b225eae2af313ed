"""What `verify` knows of a population: curves for each length of text, or the paper's threshold."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from authorcli.inference.verification.curve import SPREAD_WITHIN_KIND, RatioCurve
from authorcli.inference.verification.scorers import (
    DISTANCE,
    FIT_CHECKS,
    FUSION,
    QUALITY_MEASURES,
    FusedMethods,
    Scores,
)
from authorcli.inference.verification.trials import Trials
from authorcli.methods.settings import VerifierSettings
from authorcli.records import TrialSummary
from authorcli.runtime.arrays import Floats, ratio, spread_of
from authorcli.runtime.schema import Schema

SIZES = (1, 3, 8, 20, 50)
"""In windows: the lengths at which a corpus is calibrated."""
_QUANTILES = np.linspace(0.005, 0.995, 100)


class TrialDistribution(Schema):
    """A fit check's values in the trials, as a line in the log of the text's size."""

    centre: float
    slope: float
    spread: float

    @classmethod
    def fit(cls, values: Floats, sizes: Floats) -> Self:
        logs = np.log(sizes)
        slope = np.polyfit(logs, values, 1)[0] if np.ptp(logs) > 0 else 0.0
        level = values - slope * logs
        return cls(centre=float(np.median(level)), slope=slope, spread=float(spread_of(level)))

    def excess(self, value: float, size: float) -> float:
        return float(ratio(value - self.centre - self.slope * math.log(size), self.spread))


class LengthCell(Schema):
    """The calibration for one length of known and of unknown text, in windows."""

    known: int
    unknown: int
    curves: dict[str, RatioCurve]
    """For `fusion`, and for each member alone."""
    checks: dict[str, TrialDistribution]
    summaries: dict[str, TrialSummary] = {}  # noqa: RUF012 - pydantic copies defaults

    @classmethod
    def fit(
        cls,
        trials: Trials,
        sizes: tuple[int, int],
        members: Sequence[str],
        equal_sizes: bool = True,
        spread: float = SPREAD_WITHIN_KIND,
    ) -> Self:
        """Quality measures change with length, so they are used only with trials of one length."""
        quality = [name for name in QUALITY_MEASURES if name in trials.scores and equal_sizes]
        evidence = {
            member: [name for name in (member, member + DISTANCE) if name in trials.scores]
            for member in members
        }
        evidence[FUSION] = [name for names in evidence.values() for name in names]
        return cls(
            known=sizes[0],
            unknown=sizes[1],
            curves={
                method: RatioCurve.fit(trials, names + quality, spread)
                for method, names in evidence.items()
                if names
            },
            checks={
                name: TrialDistribution.fit(trials.scores[name], trials.scores[size])
                for name, size in FIT_CHECKS.items()
                if name in trials.scores
            },
        )

    def summarised(self, trials: Trials, methods: Sequence[str]) -> Self:
        ratios = {each: self.curves[each].log10_lr(trials.scores) for each in methods}
        summaries = {method: _summary(each, trials) for method, each in ratios.items()}
        return self.model_copy(update={"summaries": summaries})


class Assessment(NamedTuple):
    """A case's log10 ratio by each method, and how well the case fits the calibration."""

    ratios: dict[str, float]
    excesses: dict[str, float]
    """How many standard deviations each check lies above the trials'."""
    nearest: LengthCell


class Calibration(Schema):
    method: str
    method_version: str = "1"
    preset: str
    language: str
    settings: VerifierSettings
    members: tuple[str, ...] = ()
    pipeline: str
    normalisation: int = 2
    """How its texts were read. Files of format 1 do not say."""
    same_author_trials: int
    different_author_trials: int
    threshold: float | None = None
    """The ISG paper's mean training score, which stands in place of cells."""
    cells: tuple[LengthCell, ...] = ()
    typical_size: float = 0
    """Set if the trials differ in length. A case with less text than this has its ratio shrunk."""

    @property
    def key(self) -> str:
        return calibration_key(self.method, self.preset, self.language)

    @property
    def methods(self) -> FusedMethods:
        return FusedMethods(self.members, self.settings, self.language, self.method)

    @property
    def largest_sizes(self) -> tuple[int, int]:
        return max(each.known for each in self.cells), max(each.unknown for each in self.cells)

    def read(self, scores: Scores, sizes: tuple[int, int], bounded: bool = True) -> Assessment:
        """Between cells, assessments are interpolated in the logs of the sizes."""
        shares = _shares([each.known for each in self.cells], sizes[0]) * _shares(
            [each.unknown for each in self.cells], sizes[1]
        )
        used = [
            (share, cell) for share, cell in zip(shares.tolist(), self.cells, strict=True) if share
        ]
        nearest = self.cells[shares.argmax()]
        shrink = min(math.sqrt(pair_size(*sizes) / (self.typical_size or 1e-9)), 1)
        return Assessment(
            {
                method: shrink
                * sum(n * float(each.curves[method].log10_lr(scores, bounded)) for n, each in used)
                for method in nearest.curves
            },
            _excesses(scores, used),
            nearest,
        )


def calibration_key(method: str, preset: str, language: str) -> str:
    return f"{method}-{preset}-{language}"


def pair_size(known: float, unknown: float) -> float:
    """The inverse of a comparison's sampling variance, which the shorter side dominates."""
    return 1 / (1 / known + 1 / unknown)


def _excesses(scores: Scores, used: list[tuple[float, LengthCell]]) -> dict[str, float]:
    excesses = {}
    for name, size in FIT_CHECKS.items():
        usual = [(share, cell.checks[name]) for share, cell in used if name in cell.checks]
        if usual and name in scores:
            values = [each.excess(scores[name], scores[size]) for _, each in usual]
            excesses[name] = float(np.average(values, weights=[share for share, _ in usual]))
    return excesses


def _shares(sizes: list[int], wanted: int) -> Floats:
    steps = np.unique(sizes)
    place = np.interp(math.log(wanted), np.log(steps), np.arange(len(steps)))
    shares: Floats = np.maximum(1 - np.abs(np.searchsorted(steps, sizes) - place), 0)
    return shares


def _summary(ratios: Floats, trials: Trials) -> TrialSummary:
    same, different = (
        np.quantile(
            ratios[rows], _QUANTILES, weights=trials.importance[rows], method="inverted_cdf"
        ).round(2)
        for rows in (trials.same, ~trials.same)
    )
    return TrialSummary(
        same_author_trials=int(trials.same.sum()),
        different_author_trials=int((~trials.same).sum()),
        same_author=tuple(same.tolist()),
        different_author=tuple(different.tolist()),
    )
