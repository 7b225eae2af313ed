"""Measuring a method's answers against the truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from authorcli.arrays import Flags, Ints
from authorcli.calibration import metrics
from authorcli.calibration.metrics import OUTSIDER, share
from authorcli.records import Attribution, Change, Estimate, Evaluation, Notice, VerdictRates

_NONE_LABEL = "(none)"


@dataclass(frozen=True)
class Outcome:
    method: str
    candidates: tuple[str, ...]
    authors: list[str | None]
    """Who really wrote each text."""
    results: list[Attribution]
    warnings: tuple[Notice, ...]

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        return replace(
            parts[0],
            authors=[author for part in parts for author in part.authors],
            results=[result for part in parts for result in part.results],
            warnings=tuple(dict.fromkeys(each for part in parts for each in part.warnings)),
        )

    def numbers(self, names: Sequence[str | None]) -> Ints:
        places: dict[str | None, int] = {name: place for place, name in enumerate(self.candidates)}
        return np.array([places.get(name, OUTSIDER) for name in names])

    @property
    def truth(self) -> Ints:
        return self.numbers(self.authors)

    @property
    def leaders(self) -> Ints:
        return self.numbers([each.ranking[0].author for each in self.results])

    @property
    def is_open(self) -> bool:
        """A test set without outsiders is a closed-set task."""
        return bool((self.truth == OUTSIDER).any())

    def verdicts(self, verdict: str) -> Flags:
        return np.array([each.verdict == verdict for each in self.results])


def forced_choice(result: Attribution, is_open: bool) -> str | None:
    """The likeliest answer where abstaining is not allowed, as at PAN. `None` is an outsider."""
    leader = result.ranking[0]
    return (
        None
        if is_open and result.p_none > (1 - result.p_none) * leader.probability
        else leader.author
    )


def measure(name: str, outcome: Outcome, seed: int, against: Outcome | None = None) -> Evaluation:
    truth, leaders, is_open = outcome.truth, outcome.leaders, outcome.is_open
    inside, right = truth != OUTSIDER, truth == leaders
    choices = outcome.numbers([forced_choice(each, is_open) for each in outcome.results])
    labels = (*outcome.candidates, *[_NONE_LABEL] * is_open)
    confusion = np.zeros((len(labels), len(labels)), int)
    np.add.at(confusion, (truth, choices), 1)
    change = None
    if against:
        was_right = against.leaders == truth
        change = Change(against.method, share(right[inside & ~was_right]), share(~right[was_right]))
    return Evaluation(
        id=name,
        method=outcome.method,
        texts=len(truth),
        outsiders=int((~inside).sum()),
        accuracy=metrics.bootstrap(metrics.accuracy, truth[inside], leaders[inside], seed),
        macro_f1=metrics.bootstrap(metrics.macro_f1, truth, choices, seed),
        calibration_error=_calibration_error([outcome]),
        rates=_rates([outcome]),
        labels=labels,
        confusion=tuple(map(tuple, confusion.tolist())),
        change=change,
        warnings=outcome.warnings,
        signature=outcome.results[0].signature,
    )


def overall(name: str, problems: Sequence[tuple[Outcome, Evaluation]]) -> Evaluation:
    """PAN's mean over problems. Rates and calibration are pooled over texts."""
    outcomes, each = [outcome for outcome, _ in problems], [result for _, result in problems]
    return replace(
        each[0],
        id=name,
        texts=sum(one.texts for one in each),
        outsiders=sum(one.outsiders for one in each),
        accuracy=_mean([one.accuracy for one in each]),
        macro_f1=_mean([one.macro_f1 for one in each]),
        calibration_error=_calibration_error(outcomes),
        rates=_rates(outcomes),
        labels=(),
        confusion=(),
        change=None,
        warnings=(),
        signature=f"{each[0].method}|problems:{len(each)}|{each[0].signature.rpartition('|')[2]}",
    )


def _mean(estimates: Sequence[Estimate]) -> Estimate:
    value = float(np.mean([each.value for each in estimates]))
    margin = (
        float(np.linalg.norm([each.high - each.low for each in estimates])) / 2 / len(estimates)
    )
    return Estimate(value, max(value - margin, 0), min(value + margin, 1))


def _columns(outcomes: Sequence[Outcome]) -> tuple[Flags, Flags]:
    """Whether each text is a candidate's, and whether its author ranks first."""
    inside = np.concatenate([each.truth != OUTSIDER for each in outcomes])
    return inside, np.concatenate([each.truth == each.leaders for each in outcomes])


def _calibration_error(outcomes: Sequence[Outcome]) -> float:
    inside, right = _columns(outcomes)
    confidence = np.array([one.ranking[0].probability for each in outcomes for one in each.results])
    return metrics.calibration_error(confidence[inside], right[inside])


def _rates(outcomes: Sequence[Outcome]) -> VerdictRates:
    inside, right = _columns(outcomes)
    named, rejected = (
        np.concatenate([each.verdicts(verdict) for each in outcomes])
        for verdict in ("attributed", "none")
    )
    return VerdictRates(
        insiders_attributed=share(named[inside]),
        attributed_rightly=share(right[named & inside]),
        insiders_rejected=share(rejected[inside]),
        outsiders_attributed=share(named[~inside]),
        outsiders_rejected=share(rejected[~inside]),
    )
