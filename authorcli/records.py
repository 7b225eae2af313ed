"""The results that workflows return and reports render. Field names are the JSON keys."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Protocol, TypeAlias

AttributionVerdict: TypeAlias = Literal["attributed", "inconclusive", "none"]
VerificationVerdict: TypeAlias = Literal["same", "different", "inconclusive"]
PopulationSource: TypeAlias = Literal["reference", "project", "case", "shipped"]
Health: TypeAlias = Literal["ok", "absent", "broken"]


class Record(Protocol):
    """Any dataclass, a plugin's too."""

    __dataclass_fields__: ClassVar[dict[str, Any]]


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
class Removal:
    """Something in a file that was not analysed."""

    kind: str
    words: int


def summed(removals: Iterable[Removal]) -> tuple[Removal, ...]:
    """One for each kind."""
    words: dict[str, int] = {}
    for each in removals:
        kind = "attachments" if each.kind.startswith("attachment") else each.kind
        words[kind] = words.get(kind, 0) + each.words
    return tuple(map(Removal, words, words.values()))


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float
    """Assumes that one of the candidates wrote the text."""


@dataclass(frozen=True)
class Tally:
    name: str
    texts: int
    accuracy: float


@dataclass(frozen=True)
class Habit:
    """Rates are per 1,000 words and punctuation marks."""

    words: tuple[str, ...]
    weight: float
    """The fall in the model's log10 odds when it is hidden. Below 0, it counts against."""
    is_topic: bool
    questioned_rate: float
    known_rate: float | None
    reference_rate: float | None
    example: tuple[str, str, str]
    """The words before it, itself, and the words after it."""


@dataclass(frozen=True)
class Passage:
    text: str
    points_to: str
    strength: float
    """From 0 to 1."""


@dataclass(frozen=True)
class MapPoint:
    label: str | None
    """`None` for the questioned text."""
    x: float
    y: float


@dataclass(frozen=True)
class MatchAmongTrials:
    """A text's match with the closest candidate, and the percentiles of held-out texts'."""

    match: float
    candidates: tuple[float, ...]
    outsiders: tuple[float, ...]
    accuracy_by_length: tuple[Tally, ...]


@dataclass(frozen=True)
class Explanation:
    supports: str
    against: str
    reference: str
    """Whose rates are the reference rates."""
    words: int
    is_whole: bool
    habits: tuple[Habit, ...]
    passages: tuple[Passage, ...]
    with_topic_hidden: str | None
    survives_topic_hidden: bool | None
    map: tuple[MapPoint, ...]
    match: MatchAmongTrials | None = None


@dataclass(frozen=True)
class Window:
    """Words and punctuation marks are counted from 1."""

    first_word: int
    last_word: int
    verdict: AttributionVerdict
    author: str | None
    ranking: tuple[Candidate, ...]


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
    removed: tuple[Removal, ...] = ()
    explanation: Explanation | None = None
    rolling: tuple[Window, ...] = ()
    writer: str | None = None
    """Whom the questioned text's own source names as its writer, such as a message's sender."""
    parts: tuple[str, ...] = ()
    """The ids of the texts that were pooled."""


@dataclass(frozen=True)
class SharedPath:
    path: str
    steps: tuple[tuple[str, str], ...]
    """Each edge's label, and the node that it leads to."""
    share: float
    """Of the score."""


@dataclass(frozen=True)
class TrialSummary:
    """The log10 ratios of trials of about a case's length, as 100 equally likely values each."""

    same_author_trials: int
    different_author_trials: int
    same_author: tuple[float, ...]
    different_author: tuple[float, ...]
    writers: int
    """Trials reuse writers, so this says more than their count of how far to trust them."""
    circles: int


@dataclass(frozen=True)
class PopulationUsed:
    source: PopulationSource
    writers: int
    circles: tuple[str, ...] = ()
    """The shipped ones that the known text is most typical of."""
    fits: bool = True
    """Whether both texts are of its kind. If not, the ratio can only be weak."""


@dataclass(frozen=True, kw_only=True)
class Verification:
    id: str
    verdict: VerificationVerdict = "inconclusive"
    log10_lr: float | None = 0.0
    probability: float = 0.5
    strength: str | None = "none"
    scores: dict[str, float] = field(default_factory=dict)
    leanings: dict[str, float] = field(default_factory=dict)
    """The log10 ratio that each member would give alone."""
    log10_lr_bounds: tuple[float, float] | None = None
    population: PopulationUsed | None = None
    threshold: float | None = None
    """Of the ISG paper's rule."""
    calibration: str | None = None
    trials: TrialSummary | None = None
    shared_paths: tuple[SharedPath, ...] = ()
    known_words: int
    words: int
    """That counted, punctuation marks included."""
    warnings: tuple[Notice, ...] = ()
    sha256: str
    signature: str
    removed: tuple[Removal, ...] = ()
    explanation: Explanation | None = None
    writer: str | None = None
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Inspection:
    id: str
    format: str
    language: str | None
    words: int
    author: str | None
    sha256: str
    removed: tuple[Removal, ...]
    warnings: tuple[Notice, ...]
    text: str | None
    time: str | None = None
    message_id: str | None = None
    work: str | None = None


@dataclass(frozen=True)
class RunSummary:
    id: str
    time: str
    command_line: str
    status: int
    results: int
    first_lines: tuple[str, ...]


@dataclass(frozen=True)
class RunCheck:
    id: str
    inputs: int
    results: int
    warnings: tuple[Notice, ...]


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
    writers: int
    same_author_trials: int
    different_author_trials: int
    threshold: float | None
    log10_lr_bounds: tuple[float, float] | None
    graph: dict[str, Any] | None
    """The ISG's settings."""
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


@dataclass(frozen=True)
class MisleadingRates:
    different_leaning_same: float | None
    same_leaning_different: float | None
    different_called_same: float | None
    same_called_different: float | None


@dataclass(frozen=True)
class TippettPoint:
    """The shares of same- and of different-author problems with at least this log10 ratio."""

    log10_lr: float
    same_author: float
    different_author: float


@dataclass(frozen=True)
class VerificationEvaluation:
    id: str
    method: str
    problems: int
    auc: float
    c_at_1: float
    f1: float
    f05u: float
    brier: float
    """One minus the mean squared error, as PAN reports it."""
    cllr: float
    cllr_min: float
    with_verdict: float
    misleading: MisleadingRates
    tippett: tuple[TippettPoint, ...]
    warnings: tuple[Notice, ...]
    signature: str


@dataclass(frozen=True)
class StoredParses:
    project: str
    documents: int
    words: int
    pipeline: str


@dataclass(frozen=True)
class StoredModel:
    id: str
    is_current: bool
    time: str
    method: str
    language: str
    authors: int
    documents: int
    accuracy: float
    bytes: int


@dataclass(frozen=True)
class Freed:
    what: str
    bytes: int


@dataclass(frozen=True)
class Download:
    language: str
    pipeline: str
    path: str


@dataclass(frozen=True)
class Diagnosis:
    name: str
    health: Health
    detail: str


@dataclass(frozen=True)
class PluginSummary:
    kind: str
    name: str
    package: str
    version: str
    problem: str | None
    is_checked: bool = False
