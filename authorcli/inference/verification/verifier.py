"""Answering one verification problem: the checks, the scores, and what they mean."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from authorcli.evidence.documents import Document
from authorcli.inference.explanation.verification import explain_verification
from authorcli.inference.verification.choice import analysis_of
from authorcli.inference.verification.curve import strength
from authorcli.inference.verification.lr_system import LRSystems, WeighedPair
from authorcli.inference.verification.safeguards import Guarded, disagreement
from authorcli.inference.verification.scorers import evidence_in, scores_without_population
from authorcli.records import Notice, Verification, VerificationVerdict
from authorcli.runtime.version import VERSION
from authorcli.settings import VerdictRules
from authorcli.style.checks.case import KnownTexts
from authorcli.style.checks.set_aside import overlap_notice
from authorcli.style.profiles import WINDOW_WORDS
from authorcli.syntax.parse import Parse, join

_PAPER_RULE = Notice(
    "paper-rule",
    "The published rule is close to chance and favours long texts; do not rely on it in a case.",
)
_AMPLE_WORDS = {"known": 2000, "questioned": 800}
_MAPPED, _MAPPED_CHARACTERS = 25, 5000
_PATH_WORDS = 20_000


class Verifier:
    """Answers problems in one language, by the chosen method."""

    def __init__(self, systems: LRSystems) -> None:
        self._systems, self.parser, self._reading = systems, systems.parser, systems.reading
        self.choice, self._reference = systems.choice, systems.reference
        self._settings, self._methods = systems.settings, systems.methods
        self._caveats, self._language = systems.caveats, systems.methods.language
        self._known = lru_cache(4)(KnownTexts)
        self._opening = lru_cache(2)(lambda text: text.excerpt(0, _PATH_WORDS))
        self._has_paths = any(self._methods.member(m).published for m in self._methods.members)

    def __reduce__(self) -> tuple[Any, ...]:
        return Verifier, (self._systems,)

    @property
    def can_travel(self) -> bool:
        """Whether workers may answer. With a reference, each would have to calibrate it again."""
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
        foreign = self._reading.foreign_text(document, self._language)
        if self.choice.is_threshold_rule:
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
        if not (weighed := self._systems.weigh(case.known, case.unknown)):
            scores = scores_without_population(self._methods, case.known, case.unknown)
            warnings = (*result.warnings, self._systems.why_none, *self._caveats)
            return replace(result, scores=scores, warnings=warnings)
        weighing, ratio = weighed
        result = self._with_ratio(result, weighing, ratio)
        if result.verdict == "inconclusive":
            result = replace(result, warnings=result.warnings + _more_would_help(sizes))
        openings = map(self._opening, (case.known, case.unknown))
        compared = weighing.system.methods.comparisons(*openings) if self._has_paths else {}
        paths = tuple(path for each in compared.values() for path in each.shared_paths)
        result = replace(result, shared_paths=paths)
        if explain:
            others = self._reference.documents if self._reference else []
            sample = [
                each.text[:_MAPPED_CHARACTERS] for each in others[:: len(others) // _MAPPED + 1]
            ]
            reasons = explain_verification(
                result, case.known, case.unknown, weighing, self.choice.method,
                list(self.parser([each.strip() for each in sample])),
            )  # fmt: skip
            result = replace(result, explanation=reasons)
        return result

    def _with_ratio(
        self, result: Verification, weighing: WeighedPair, ratio: Guarded
    ) -> Verification:
        members, assessment = self._methods.members, weighing.assessment
        leanings = {name: each for name, each in assessment.ratios.items() if name in members}
        return replace(
            result,
            verdict=verification_verdict(ratio.log10_lr, self._settings.verdict),
            log10_lr=ratio.log10_lr,
            probability=1 / (1 + 10**-ratio.log10_lr),
            strength=strength(ratio.log10_lr),
            scores=evidence_in(weighing.scores, members),
            leanings=leanings,
            calibration=weighing.system.name,
            trials=assessment.nearest.summaries.get(self.choice.method),
            warnings=(*result.warnings, *ratio.warnings, *disagreement(leanings), *self._caveats),
            signature=self._signature(weighing.system.name),
        )

    def _by_threshold(
        self, blank: Verification, known: Parse, unknown: Parse, foreign: Notice | None
    ) -> Verification:
        method = self.choice.method
        score, paths = self._methods.comparisons(known, unknown)[method]
        result = replace(
            blank, log10_lr=None, strength=None, scores={method: score}, shared_paths=paths
        )
        if foreign or not (rule := self._systems.threshold()):
            return replace(result, warnings=(foreign or self._systems.why_none, *self._caveats))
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
            f"{self.choice.method}|calibration:{calibration or 'none'}"
            f"|pipeline:{analysis_of(self.parser, self._reading)}|authorcli:{VERSION}"
        )


def verification_verdict(log10_lr: float, rules: VerdictRules) -> VerificationVerdict:
    if abs(log10_lr) < math.log10(rules.min_likelihood_ratio):
        return "inconclusive"
    return "same" if log10_lr > 0 else "different"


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
