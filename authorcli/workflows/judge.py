"""Answering one verification problem: the checks, the scores, and what they mean."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from authorcli.calibration.likelihood_ratio import strength
from authorcli.calibration.safeguards import Guarded, disagreement
from authorcli.project.calibration_file import Stored
from authorcli.reading.corpus import Corpus
from authorcli.reading.documents import Document
from authorcli.records import Notice, Verification
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser
from authorcli.verification.case import KnownTexts
from authorcli.verification.isg.verifier import IsgVerifier
from authorcli.verification.scorer import evidence_in, scores_without_cohort
from authorcli.verification.windows import WINDOW_WORDS
from authorcli.version import VERSION
from authorcli.wording import overlap_notice
from authorcli.workflows.calibrations import Calibrations
from authorcli.workflows.context import Context
from authorcli.workflows.explain_verification import explain_verification
from authorcli.workflows.scales import Weighing
from authorcli.workflows.verifiers import Verifier, analysis_of

_PAPER_RULE = Notice(
    "paper-rule",
    "The published rule is close to chance and favours long texts; do not rely on it in a case.",
)
_AMPLE_WORDS = {"known": 2000, "questioned": 800}
_MAPPED, _MAPPED_CHARACTERS = 25, 5000
_PATH_WORDS = 20_000


class Judge:
    """The verifier for one language."""

    def __init__(
        self,
        language: str,
        verifier: Verifier,
        context: Context,
        reference: Corpus | None = None,
        stored: Stored | None = None,
        shipped: Stored | None = None,
        parser: Parser | None = None,
    ) -> None:
        self._context, self._language, self._verifier = context, language, verifier
        self.parser = parser or verifier.parser(language, context)
        self._arguments = (language, verifier, context, reference, stored, shipped, self.parser)
        self._calibrations = Calibrations(
            language, verifier, self.parser, context, reference, stored, shipped
        )
        self._settings, self._reader = self._calibrations.settings, self._calibrations.reader
        self._caveats, self._reference = self._calibrations.caveats, reference
        self._known = lru_cache(4)(KnownTexts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Judge, self._arguments

    @property
    def can_travel(self) -> bool:
        """Every worker would have to calibrate a reference for itself."""
        return self._reference is None

    def answer(
        self,
        name: str,
        known: Mapping[Parse, str],
        document: Document,
        unknown: Parse,
        explain: bool = False,
    ) -> Verification:
        """`known` gives each known text's id."""
        blank = Verification(
            id=name,
            known_words=sum(map(len, known)),
            words=len(unknown),
            sha256=document.sha256,
            removed=document.removed,
            writer=document.author,
            parts=document.parts,
            signature=self._signature(None),
        )
        foreign = self._context.foreign_text(document, self._language)
        if self._verifier.is_threshold_rule:
            return self._by_threshold(blank, join([*known]), unknown, foreign)
        case = self._known(tuple(known)).against(unknown)
        sizes = {"known": len(case.known or ()), "questioned": len(case.unknown or ())}
        obstacles = [foreign] if foreign else _too_short(sizes)
        result = replace(
            blank,
            known_words=sizes["known"],
            words=sizes["questioned"],
            warnings=(
                *overlap_notice(
                    [each.text for each in case.shared],
                    unknown.text,
                    [known[each] for each in case.holders],
                ),
                *obstacles,
            ),
        )
        if obstacles or not (case.known and case.unknown):
            return result
        if not (weighed := self._calibrations.weigh(case.known, case.unknown)):
            scores = scores_without_cohort(self._reader, case.known, case.unknown)
            warnings = (*result.warnings, self._calibrations.why_none, *self._caveats)
            return replace(result, scores=scores, warnings=warnings)
        weighing, ratio = weighed
        result = self._with_ratio(result, weighing, ratio)
        if result.verdict == "inconclusive":
            result = replace(result, warnings=result.warnings + _more_would_help(sizes))
        if "isg" in self._reader.members:
            graphs = IsgVerifier(weighing.scale.reader.settings.isg, self._language)
            paths = graphs.compare(case.known, case.unknown, _PATH_WORDS).shared_paths
            result = replace(result, shared_paths=paths)
        if explain:
            others = self._reference.documents if self._reference else []
            sample = [
                each.text[:_MAPPED_CHARACTERS] for each in others[:: len(others) // _MAPPED + 1]
            ]
            reasons = explain_verification(
                result, case.known, case.unknown, weighing, self._verifier.method,
                list(self.parser([each.strip() for each in sample])),
            )  # fmt: skip
            result = replace(result, explanation=reasons)
        return result

    def _with_ratio(self, result: Verification, weighing: Weighing, ratio: Guarded) -> Verification:
        members, assessment = self._reader.members, weighing.assessment
        leanings = {name: each for name, each in assessment.ratios.items() if name in members}
        return replace(
            result,
            verdict=self._settings.verdict.verification(ratio.log10_lr),
            log10_lr=ratio.log10_lr,
            probability=1 / (1 + 10**-ratio.log10_lr),
            strength=strength(ratio.log10_lr),
            scores=evidence_in(weighing.scores, members),
            leanings=leanings,
            calibration=weighing.scale.name,
            trials=assessment.nearest.summaries.get(self._verifier.method),
            warnings=(*result.warnings, *ratio.warnings, *disagreement(leanings), *self._caveats),
            signature=self._signature(weighing.scale.name),
        )

    def _by_threshold(
        self, blank: Verification, known: Parse, unknown: Parse, foreign: Notice | None
    ) -> Verification:
        score, paths = IsgVerifier(self._settings.isg, self._language).compare(known, unknown)
        result = replace(
            blank, log10_lr=None, strength=None, scores={"isg": score}, shared_paths=paths
        )
        if foreign or not (rule := self._calibrations.threshold()):
            return replace(
                result, warnings=(foreign or self._calibrations.why_none, *self._caveats)
            )
        name, threshold = rule
        is_same = score > threshold
        return replace(
            result,
            verdict="same" if is_same else "different",
            probability=float(is_same),
            threshold=threshold,
            calibration=name,
            warnings=(_PAPER_RULE, *self._caveats),
            signature=self._signature(name),
        )

    def _signature(self, calibration: str | None) -> str:
        return (
            f"{self._verifier.method}|calibration:{calibration or 'none'}"
            f"|pipeline:{analysis_of(self.parser, self._context)}|authorcli:{VERSION}"
        )


def _too_short(sizes: dict[str, int]) -> list[Notice]:
    return [
        Notice(
            "too-short",
            f"The {side} text has {size} words and punctuation marks that count. A comparison "
            f"needs {WINDOW_WORDS - size} more, and about {_AMPLE_WORDS[side] - size:,} more "
            "would make it telling.",
        )
        for side, size in sizes.items()
        if size < WINDOW_WORDS
    ]


def _more_would_help(sizes: dict[str, int]) -> tuple[Notice, ...]:
    wanted = [
        f"{missing:,} more {side} words"
        for side, size in sizes.items()
        if (missing := round(_AMPLE_WORDS[side] - size, -2)) > 0
    ]
    message = f"About {' and '.join(wanted)} would make the comparison more telling."
    return (Notice("little-text", message),) if wanted else ()
