"""Keeping a ratio within what its calibration has seen."""

from typing import NamedTuple

import numpy as np

from authorcli.calibration.likelihood_ratio import soft_bound
from authorcli.calibration.verification import FUSION, Assessment
from authorcli.records import Notice
from authorcli.verification.scorer import (
    GENRE_GAP,
    KNOWN_PECULIARITY,
    KNOWN_STRANGENESS,
    UNKNOWN_STRANGENESS,
)

# Standard deviations above the trials at which trust starts to fall, and at which it is gone.
_OWN_LIMITS = {
    KNOWN_STRANGENESS: (1.0, 3.0),
    UNKNOWN_STRANGENESS: (3.0, 5.0),
}
_OWN_MEAN_LIMITS = (0.8, 1.8)
_SHIPPED_LIMITS = {
    **dict.fromkeys([KNOWN_STRANGENESS, UNKNOWN_STRANGENESS], (2.0, 6.0)),
    # Not the unknown's, which takes two windows to measure: cutting it would escape the check.
    KNOWN_PECULIARITY: (1.5, 4.5),
}
_GENRE_LIMITS = {GENRE_GAP: (1.5, 3.0)}
_SHORT_OF_A_VERDICT = 0.9
_ROOM = 5  # For a higher log10 ratio, in a case that belongs and is seconded.
_WORTH_A_WARNING = 0.75
_NEAR_THE_BOUND = 0.8
_LEANING = 0.5

UNLIKE_REFERENCE = Notice(
    "unlike-reference",
    "The texts are of another kind than the reference or calibration, which therefore counts for "
    "less or nothing; give other authors' texts of the case's own kind.",
)
_UNLIKE_SHIPPED = Notice(
    "unlike-shipped",
    "The texts are unlike any that the shipped statistics know, so the ratio is shrunk; give "
    "--reference other authors' texts of the case's own kind.",
)
_NEEDS_REFERENCE = Notice(
    "needs-reference",
    "The texts are as alike as the shipped statistics can show, but two writers of one circle can "
    "be too; give --reference other authors' texts of the case's own kind.",
)
_GENRES_DIFFER = Notice(
    "genres-differ",
    "The known and questioned texts seem to be of different kinds, which makes one author look "
    "like two, so the ratio is shrunk; compare texts of one kind.",
)
_HELD_DOWN = Notice(
    "held-down",
    "The reference finds the texts very alike, but there are signs that it is of another kind "
    "than they are, so the ratio is held down.",
)


class Guarded(NamedTuple):
    log10_lr: float
    warnings: tuple[Notice, ...] = ()


def guard_shipped(assessment: Assessment, method: str) -> Guarded:
    ratio, trust = assessment.ratios[method], _trust(assessment, _SHIPPED_LIMITS)
    one_genre = _trust(assessment, _GENRE_LIMITS) if ratio < 0 else 1
    doubts = ((_UNLIKE_SHIPPED, trust), (_GENRES_DIFFER, one_genre))
    warnings = tuple(notice for notice, left in doubts if left < _WORTH_A_WARNING)
    is_held = ratio > _NEAR_THE_BOUND * assessment.nearest.curves[method].highest
    return Guarded(ratio * trust * one_genre, warnings + (_NEEDS_REFERENCE,) * is_held)


def trust_in_own(assessment: Assessment) -> float:
    """Each sign alone is noisy, so a mean that is only a little high already tells."""
    mean = np.mean([each for name, each in assessment.excesses.items() if name != GENRE_GAP])
    return min(_trust(assessment, _OWN_LIMITS), float(np.interp(mean, _OWN_MEAN_LIMITS, (1, 0))))


def guard_own(assessment: Assessment, method: str, shipped: Assessment | None) -> Guarded:
    """Texts of one kind look alike beside a reference of another, and that does not always show.
    So the shipped statistics take over as the case strays, and must second a high ratio."""
    ratio, trust = assessment.ratios[method], trust_in_own(assessment)
    warnings = (UNLIKE_REFERENCE,) * (trust < _WORTH_A_WARNING)
    if ratio > 0:
        seconded = max(shipped.ratios[FUSION], 0) ** 2 if shipped else 1
        belongs = float(np.interp(trust, (_WORTH_A_WARNING, 1), (0, 1)))
        held = float(soft_bound(ratio, _SHORT_OF_A_VERDICT + _ROOM * seconded * belongs))
        warnings += (_HELD_DOWN,) * (held < 1 <= ratio and not warnings)
        ratio = held
    if not shipped:
        return Guarded(ratio * trust, warnings)
    fallback = guard_shipped(shipped, method) if method in shipped.ratios else Guarded(0)
    warnings += fallback.warnings * (trust < _WORTH_A_WARNING)
    return Guarded(trust * ratio + (1 - trust) * fallback.log10_lr, warnings)


def disagreement(leanings: dict[str, float]) -> tuple[Notice, ...]:
    same = [name for name, ratio in leanings.items() if ratio >= _LEANING]
    different = [name for name, ratio in leanings.items() if ratio <= -_LEANING]
    message = (
        f"The methods disagree. For one author: {', '.join(same)}. For two: {', '.join(different)}."
    )
    return (Notice("methods-disagree", message),) if same and different else ()


def _trust(assessment: Assessment, limits: dict[str, tuple[float, float]]) -> float:
    excesses = assessment.excesses
    trusts = (np.interp(excesses[n], ends, (1, 0)) for n, ends in limits.items() if n in excesses)
    return float(min(trusts, default=1))
