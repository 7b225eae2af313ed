"""Answering one verification problem: the checks, the ratio, and what it means."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any

from authorcli.evidence.documents import Document, Reading
from authorcli.inference.explanation.verification import explain_verification
from authorcli.inference.verification import cautions
from authorcli.inference.verification.calibration import StoredCalibration, calibration_key
from authorcli.inference.verification.choice import VerifierChoice, analysis_of
from authorcli.inference.verification.circles import Circles, shipped_circles
from authorcli.inference.verification.fusion import FusedMethods
from authorcli.inference.verification.lr_system import shipped_system, strength
from authorcli.inference.verification.measures import evidence_in
from authorcli.inference.verification.weighing import Comparer, OtherWriters, Populations
from authorcli.records import Notice, Verification, VerificationVerdict
from authorcli.runtime.version import VERSION
from authorcli.settings import VerdictRules
from authorcli.style.checks.case import KnownTexts
from authorcli.style.checks.set_aside import overlap_notice
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser

_PATH_WORDS = 20_000
_known_texts = lru_cache(4)(KnownTexts)
_opening = lru_cache(2)(lambda text: text.excerpt(0, _PATH_WORDS))


@dataclass(frozen=True)
class Verifier:
    """Answers problems in one language, by the chosen method."""

    choice: VerifierChoice
    methods: FusedMethods
    rules: VerdictRules
    parser: Parser
    reading: Reading
    writers: OtherWriters | None = None
    threshold: StoredCalibration | None = None
    caveats: tuple[Notice, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Verifier, tuple(getattr(self, each.name) for each in fields(self))

    def answer(
        self,
        name: str,
        known: Mapping[Parse, Document],
        document: Document,
        unknown: Parse,
        explain: bool = False,
    ) -> Verification:
        blank = Verification(
            id=name,
            known_words=sum(map(len, known)),
            words=len(unknown),
            sha256=document.sha256,
            removed=document.removed,
            writer=document.author,
            parts=document.parts,
            signature=self._signature("none"),
        )
        foreign = self.reading.foreign_text(document, self.methods.language)
        if self.choice.is_threshold_rule:
            return self._by_threshold(blank, join([*known]), unknown, foreign)
        case = _known_texts(tuple(known)).against(unknown)
        sizes = {"known": len(case.known or ()), "questioned": len(case.unknown or ())}
        obstacles = [foreign] if foreign else cautions.too_short(sizes)
        shared, holders = [e.text for e in case.shared], [known[e].id for e in case.holders]
        warnings = (*overlap_notice(shared, unknown.text, holders), *obstacles)
        result = replace(
            blank, known_words=sizes["known"], words=sizes["questioned"], warnings=warnings
        )
        if obstacles or not (case.known and case.unknown):
            return result
        names = {each.author for each in (document, *known.values())}
        comparer = self._populations.comparer(case.known, case.unknown, names)
        result = self._weighed(result, comparer, case.known, case.unknown)
        if not result.population:
            return result
        if result.verdict == "inconclusive":
            result = replace(result, warnings=result.warnings + cautions.more_would_help(sizes))
        compared = self.methods.comparisons(_opening(case.known), _opening(case.unknown))
        result = replace(result, shared_paths=sum((e.shared_paths for e in compared.values()), ()))
        if explain:
            reasons = explain_verification(result, case.known, case.unknown, comparer)
            result = replace(result, explanation=reasons)
        return result

    @cached_property
    def _populations(self) -> Populations:
        def circles() -> Circles | None:
            found = shipped_circles(self.methods.language)
            return found if found and found.card.analysis == self._analysis else None

        return Populations(self.methods, shipped_system(), self.writers, circles)

    @property
    def _analysis(self) -> str:
        return analysis_of(self.parser, self.reading)

    def _weighed(
        self, result: Verification, comparer: Comparer, known: Parse, unknown: Parse
    ) -> Verification:
        measures, is_bare = comparer.measures(known, unknown), comparer.used.source == "shipped"
        warnings = result.warnings + self.caveats
        if is_bare and self.writers and self.writers.source != "case":
            warnings += (cautions.TOO_FEW_WRITERS,)
        if not (scores := evidence_in(measures)):
            scores = self.methods.similarities(known, unknown)
            return replace(result, scores=scores, warnings=(*warnings, cautions.NO_RATIO))
        ratio, leanings = comparer.ratio(measures), comparer.leanings(measures)
        verdict = verification_verdict(ratio.log10_lr, self.rules)
        warnings += cautions.about_ratio(ratio)
        warnings += cautions.left_out(
            [m for m in self.methods.members if m not in comparer.methods.members]
        )
        warnings += cautions.disagreement(leanings, math.log10(self.rules.min_likelihood_ratio))
        if ratio.situation == "circles" and verdict == "inconclusive":
            warnings += (cautions.NEEDS_REFERENCE,)
        return replace(
            result,
            verdict=verdict,
            log10_lr=ratio.log10_lr,
            probability=1 / (1 + 10**-ratio.log10_lr),
            strength=strength(ratio.log10_lr),
            scores=scores,
            leanings=leanings,
            log10_lr_bounds=ratio.bounds,
            population=replace(comparer.used, fits=ratio.situation in ("writers", "circles")),
            calibration=self._name(comparer.id),
            trials=ratio.trials,
            warnings=warnings,
            signature=self._signature(self._name(comparer.id)),
        )

    def _by_threshold(
        self, blank: Verification, known: Parse, unknown: Parse, foreign: Notice | None
    ) -> Verification:
        method, rule = self.choice.method, self.threshold
        score, paths = self.methods.comparisons(known, unknown)[method]
        result = replace(
            blank, log10_lr=None, strength=None, scores={method: score}, shared_paths=paths
        )
        if foreign or not rule or rule.calibration.threshold is None:
            return replace(result, warnings=(foreign or cautions.NO_THRESHOLD, *self.caveats))
        is_same = score > rule.calibration.threshold
        return replace(
            result,
            verdict="same" if is_same else "different",
            probability=float(is_same),
            threshold=rule.calibration.threshold,
            calibration=self._name(rule.id),
            warnings=(cautions.PAPER_RULE, *self.caveats),
            signature=self._signature(self._name(rule.id)),
        )

    def _name(self, source: str) -> str:
        key = calibration_key(self.choice.method, self.choice.preset, self.methods.language)
        return f"{key}:{source}"

    def _signature(self, calibration: str) -> str:
        return (
            f"{self.choice.method}|calibration:{calibration}"
            f"|pipeline:{self._analysis}|authorcli:{VERSION}"
        )


def verification_verdict(log10_lr: float, rules: VerdictRules) -> VerificationVerdict:
    if abs(log10_lr) < math.log10(rules.min_likelihood_ratio):
        return "inconclusive"
    return "same" if log10_lr > 0 else "different"
