"""Keeping a ratio within what its calibration has seen."""

from typing import NamedTuple

import numpy as np

from authorcli.inference.verification import scorers
from authorcli.inference.verification.calibration import Assessment
from authorcli.inference.verification.curve import soft_bound
from authorcli.records import Notice

# Standard deviations above the trials at which trust starts to fall, and at which it is gone.
_OWN_LIMITS = {scorers.KNOWN_SHORTFALL: (1.0, 3.0), scorers.UNKNOWN_SHORTFALL: (3.0, 5.0)}
_OWN_MEAN_LIMITS = (0.8, 1.8)
_SHIPPED_LIMITS = {
    **dict.fromkeys([scorers.KNOWN_SHORTFALL, scorers.UNKNOWN_SHORTFALL], (2.0, 6.0)),
    # Only the known text is checked. The measure needs two windows, so a user could avoid it by
    # shortening the questioned text.
    scorers.KNOWN_SPLIT_HALF: (1.5, 4.5),
}
_GENRE_LIMITS = {scorers.GENRE_GAP: (1.5, 3.0)}
_SHORT_OF_A_VERDICT = 0.9
_ROOM = 5  # Extra log10 ratio, if the case fits the reference and the shipped statistics agree.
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
    """From 0 to 1. The mean of the fit checks is steadier than each, so its limits are lower."""
    mean = np.mean(
        [each for name, each in assessment.excesses.items() if name != scorers.GENRE_GAP]
    )
    return min(_trust(assessment, _OWN_LIMITS), float(np.interp(mean, _OWN_MEAN_LIMITS, (1, 0))))


def guard_own(assessment: Assessment, method: str, shipped: Assessment | None) -> Guarded:
    """Beside a reference of another genre, any two texts of one genre look alike.

    The shipped statistics therefore take over as the case fits the reference less. The fit checks
    can miss a change of genre, so a high ratio also needs those statistics to agree.
    """
    ratio, trust = assessment.ratios[method], trust_in_own(assessment)
    warnings = (UNLIKE_REFERENCE,) * (trust < _WORTH_A_WARNING)
    if ratio > 0:
        agreement = max(shipped.ratios[scorers.FUSION], 0) ** 2 if shipped else 1
        fits = float(np.interp(trust, (_WORTH_A_WARNING, 1), (0, 1)))
        held = float(soft_bound(ratio, _SHORT_OF_A_VERDICT + _ROOM * agreement * fits))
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
