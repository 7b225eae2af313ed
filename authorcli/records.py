"""The results that workflows return and reports render. Field names are the JSON keys."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

AttributionVerdict: TypeAlias = Literal["attributed", "inconclusive", "none"]
VerificationVerdict: TypeAlias = Literal["same", "different", "inconclusive"]


@dataclass(frozen=True)
class Notice:
    code: str
    message: str


@dataclass(frozen=True)
class Failure:
    """One document of a batch that could not be answered."""

    id: str
    error: str


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float
    """Assumes that one of the candidates wrote the text."""


@dataclass(frozen=True)
class Attribution:
    id: str
    verdict: AttributionVerdict
    author: str | None
    p_none: float
    ranking: tuple[Candidate, ...]
    outsider_rate: float | None
    insider_rate: float | None
    scores: dict[str, dict[str, float]]
    """Each member's raw score for the leading candidates."""
    words: int
    warnings: tuple[Notice, ...]
    sha256: str
    signature: str


@dataclass(frozen=True)
class SharedPath:
    path: str
    share: float
    """Of the score."""


@dataclass(frozen=True)
class Verification:
    id: str
    verdict: VerificationVerdict
    log10_lr: float | None
    probability: float
    strength: str | None
    scores: dict[str, float]
    threshold: float | None
    """The score at which the evidence turns from `different` to `same`."""
    calibration: str | None
    shared_paths: tuple[SharedPath, ...]
    warnings: tuple[Notice, ...]
    sha256: str
    signature: str


@dataclass(frozen=True)
class Tally:
    name: str
    texts: int
    accuracy: float


@dataclass(frozen=True)
class Confusion:
    author: str
    taken_for: str
    texts: int


@dataclass(frozen=True)
class HeldOutResults:
    texts: int
    accuracy: float
    by_author: tuple[Tally, ...]
    by_length: tuple[Tally, ...]
    confusions: tuple[Confusion, ...]
    weights: dict[str, float]
    """Each member's share of the vote."""


@dataclass(frozen=True)
class Training:
    model: str
    project: str
    method: str
    language: str
    authors: tuple[str, ...]
    documents: int
    held_out: HeldOutResults
    warnings: tuple[Notice, ...]
    signature: str


@dataclass(frozen=True)
class Export:
    model: str
    path: str
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Calibrated:
    calibration: str
    project: str
    method: str
    preset: str
    language: str
    same_author_problems: int
    different_author_problems: int
    threshold: float | None
    log10_lr_bounds: tuple[float, float] | None
    warnings: tuple[Notice, ...]


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class VerdictRates:
    """`None` where there was no such text."""

    insiders_attributed: float | None
    attributed_rightly: float | None
    """Of the insiders' texts that were attributed."""
    insiders_rejected: float | None
    outsiders_attributed: float | None
    outsiders_rejected: float | None


@dataclass(frozen=True)
class Change:
    """The Syntax-CNN paper's Table 5: what became of another method's answers."""

    against: str
    wrong_to_correct: float | None
    correct_to_wrong: float | None


@dataclass(frozen=True)
class Evaluation:
    id: str
    method: str
    texts: int
    outsiders: int
    accuracy: Estimate
    """Of the ranking, on the candidates' own texts."""
    macro_f1: Estimate
    calibration_error: float
    rates: VerdictRates
    labels: tuple[str, ...]
    confusion: tuple[tuple[int, ...], ...]
    """Texts by true label, then by answer."""
    change: Change | None
    warnings: tuple[Notice, ...]
    signature: str


Result: TypeAlias = (
    Attribution | Verification | Training | Export | Calibrated | Evaluation | Failure
)
