"""Measuring attributions against the truth. Authors are numbered from 0."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from authorcli.records import Attribution, Change, Estimate, Evaluation, Notice, VerdictRates
from authorcli.runtime.arrays import Flags, Floats, Ints

_NONE_LABEL = "(none)"
OUTSIDER = -1
_RESAMPLES = 1000
_CONFIDENCE_BINS = 10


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
        accuracy=bootstrap(accuracy, truth[inside], leaders[inside], seed),
        macro_f1=bootstrap(macro_f1, truth, choices, seed),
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
    return calibration_error(confidence[inside], right[inside])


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


def accuracy(truth: Ints, answers: Ints) -> float:
    return float(np.mean(truth == answers))


def macro_f1(truth: Ints, answers: Ints) -> float:
    """The mean over the candidates who wrote something. As at PAN 2019, outsiders are no class."""
    size = max(truth.max(), answers.max()) + 2
    right, written, named = (
        np.bincount(each + 1, minlength=size)[1:]
        for each in (truth[truth == answers], truth, answers)
    )
    present = written > 0
    return float(np.sum(2 * right[present] / (written + named)[present]) / max(present.sum(), 1))


def calibration_error(confidence: Floats, right: Flags) -> float:
    """The expected gap between confidence and accuracy, over ten equal ranges of confidence."""
    bins = (confidence * _CONFIDENCE_BINS).astype(int).clip(max=_CONFIDENCE_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def bootstrap(
    measure: Callable[[Ints, Ints], float], truth: Ints, answers: Ints, seed: int
) -> Estimate:
    """The measure with its 95% percentile interval, resampling texts."""
    random = np.random.default_rng(seed)
    draws = (random.integers(len(truth), size=len(truth)) for _ in range(_RESAMPLES))
    low, high = np.quantile([measure(truth[rows], answers[rows]) for rows in draws], [0.025, 0.975])
    # Resampling a sample with no errors would claim that there can be none.
    low = min(low, 0.025 ** (1 / len(truth)))
    return Estimate(measure(truth, answers), float(low), float(high))


def share(flags: Flags) -> float | None:
    return float(flags.mean()) if len(flags) else None
