"""Answering one verification problem: the checks, the scores, and what they mean."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from authorcli.calibration.likelihood_ratio import strength
from authorcli.calibration.safeguards import (
    Guarded,
    disagreement,
    guard_own,
    guard_shipped,
    trust_in_own,
)
from authorcli.calibration.verification import FUSION, calibration_key
from authorcli.project.calibration_file import Stored, shipped_calibration
from authorcli.reading.corpus import Corpus
from authorcli.reading.documents import Document
from authorcli.records import Notice, Verification
from authorcli.syntax.parse import Parse, join
from authorcli.verification.case import KnownTexts
from authorcli.verification.isg.verifier import IsgVerifier
from authorcli.verification.scorer import evidence_in, scores_without_cohort
from authorcli.verification.windows import WINDOW_WORDS
from authorcli.version import VERSION
from authorcli.wording import overlap_notice
from authorcli.workflows.context import Context
from authorcli.workflows.explain_verification import explain_verification
from authorcli.workflows.scales import Scale, Weighing, scale_from_reference
from authorcli.workflows.verifiers import Verifier, analysis_of
from authorcli.workflows.writers import MOST_CHARACTERS

_PAPER_RULE = Notice(
    "paper-rule",
    "The published rule is close to chance and favours long texts; do not rely on it in a case.",
)
_UNCALIBRATED = Notice(
    "uncalibrated",
    "There are no statistics for this language, method and settings; give --reference other "
    "authors' texts of the case's kind, or run `authorcli calibrate` on some.",
)
_OTHER_PIPELINE = Notice(
    "other-pipeline",
    "The calibration was made with another spaCy pipeline or --keep-typography setting, and does "
    "not hold for this one; give --reference, or run `authorcli calibrate`.",
)
_AMPLE_WORDS = {"known": 2000, "questioned": 800}
_MAPPED, _MAPPED_CHARACTERS = 25, 5000
_PATH_WORDS = 20_000


class Judge:
    """The verifier and calibrations for one language."""

    def __init__(
        self,
        language: str,
        verifier: Verifier,
        context: Context,
        reference: Corpus | None = None,
        stored: Stored | None = None,
        shipped: Stored | None = None,
    ) -> None:
        """`stored` stands in for the project's calibration, and `shipped` for the package's."""
        self._context, self._language, self._verifier = context, language, verifier
        self.parser = verifier.parser(language, context)
        if not (reference or stored):
            key = calibration_key(verifier.method, verifier.preset, language)
            stored = context.directory.calibration(key)
        self._settings = verifier.settings(stored.calibration.settings if stored else None)
        self._reader = verifier.reader(self._settings, language, self.parser)
        key_of_shipped = ("isg", "paper") if verifier.is_threshold_rule else (FUSION, "default")
        shipped = shipped or shipped_calibration(*key_of_shipped, language)
        offered = [each for each in (stored, shipped) if each]
        analysis = analysis_of(self.parser, context)
        usable = [each for each in offered if each.calibration.pipeline == analysis]
        self._uncalibrated = _OTHER_PIPELINE if offered and not usable else _UNCALIBRATED
        self._caveats: tuple[Notice, ...] = ()
        self._shipped = shipped if any(each is shipped for each in usable) else None
        self._stored = next((each for each in usable if each is stored and self._fits(each)), None)
        if stored and not self._stored:
            message = "The project's calibration has other settings or another pipeline; not used."
            self._caveats += (Notice("calibration-not-used", message),)
        self._reference = reference
        self._known = lru_cache(4)(KnownTexts)
        self._drawn = lru_cache(2)(self._scale_from_reference)

    def answer(
        self,
        name: str,
        known: Sequence[Parse],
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
            signature=self._signature(None),
        )
        foreign = self._context.foreign_text(document, self._language)
        if self._verifier.is_threshold_rule:
            return self._by_threshold(blank, join(known), unknown, foreign)
        case = self._known(tuple(known)).against(unknown)
        sizes = {"known": len(case.known or ()), "questioned": len(case.unknown or ())}
        obstacles = [foreign] if foreign else _too_short(sizes)
        result = replace(
            blank,
            known_words=sizes["known"],
            words=sizes["questioned"],
            warnings=(
                *overlap_notice([each.text for each in case.shared], unknown.text),
                *obstacles,
            ),
        )
        if obstacles or not (case.known and case.unknown):
            return result
        weighing, ratio = self.weigh(case.known, case.unknown)
        if not weighing:
            scores = scores_without_cohort(self._reader, case.known, case.unknown)
            warnings = (*result.warnings, self._uncalibrated, *self._caveats)
            return replace(result, scores=scores, warnings=warnings)
        result = self._with_ratio(result, weighing, ratio)
        if result.verdict == "inconclusive":
            result = replace(result, warnings=result.warnings + _more_would_help(sizes))
        if "isg" in self._reader.members:
            graphs = IsgVerifier(weighing.scale.reader.settings.isg, self._language)
            pair = (each.excerpt(0, _PATH_WORDS) for each in (case.known, case.unknown))
            result = replace(result, shared_paths=graphs.compare(*pair).shared_paths)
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

    def weigh(self, known: Parse, unknown: Parse) -> tuple[Weighing | None, Guarded]:
        """The ratio, and the weighing that it mostly rests on."""
        method, shipped, own = self._verifier.method, None, self._own_scale(known)
        if self._shipped_scale:
            shipped = self._shipped_scale.weigh(known, unknown)
        stands_alone = self._shipped and self._fits(self._shipped)
        answers = shipped if shipped and stands_alone and method in shipped.reading.ratios else None
        if own:
            weighing = own.weigh(known, unknown)
            ratio = guard_own(weighing.reading, method, shipped.reading if shipped else None)
            ratio = ratio._replace(warnings=ratio.warnings + own.caveats)
            return (answers or weighing) if trust_in_own(
                weighing.reading
            ) < 0.5 else weighing, ratio
        return answers, guard_shipped(answers.reading, method) if answers else Guarded(0)

    def _with_ratio(self, result: Verification, weighing: Weighing, ratio: Guarded) -> Verification:
        members, reading = self._reader.members, weighing.reading
        leanings = {name: each for name, each in reading.ratios.items() if name in members}
        return replace(
            result,
            verdict=self._settings.verdict.verification(ratio.log10_lr),
            log10_lr=ratio.log10_lr,
            probability=1 / (1 + 10**-ratio.log10_lr),
            strength=strength(ratio.log10_lr),
            scores=evidence_in(weighing.scores, members),
            leanings=leanings,
            calibration=weighing.scale.name,
            trials=reading.nearest.summaries.get(self._verifier.method),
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
        stored = self._stored or self._shipped
        if foreign or not (stored and self._fits(stored)):
            return replace(result, warnings=(foreign or self._uncalibrated, *self._caveats))
        is_same = score > (stored.calibration.threshold or 0)
        name = f"{stored.calibration.key}:{stored.id if self._stored else 'shipped'}"
        return replace(
            result,
            verdict="same" if is_same else "different",
            probability=float(is_same),
            threshold=stored.calibration.threshold,
            calibration=name,
            warnings=(_PAPER_RULE, *self._caveats),
            signature=self._signature(name),
        )

    def _fits(self, stored: Stored) -> bool:
        """A calibration means nothing under other settings than its own."""
        method, ours, theirs = (
            self._verifier.method,
            self._reader.settings,
            stored.calibration.settings,
        )
        return bool(
            ours == theirs if method == FUSION else getattr(ours, method) == getattr(theirs, method)
        )

    @cached_property
    def _shipped_scale(self) -> Scale | None:
        return self._shipped and Scale.stored(self._shipped, "shipped", self._verifier.seed)

    @cached_property
    def _stored_scale(self) -> Scale | None:
        return self._stored and Scale.stored(self._stored, self._stored.id, self._verifier.seed)

    def _own_scale(self, known: Parse) -> Scale | None:
        if not self._reference:
            return self._stored_scale
        # Short known texts need less of each reference writer, which is quicker to parse.
        is_short = len(known.text) < MOST_CHARACTERS / 8
        return self._drawn(MOST_CHARACTERS // (2 if is_short else 1))

    def _scale_from_reference(self, budget: int) -> Scale:
        assert self._reference
        return scale_from_reference(
            self._reference, self._reader, self._verifier, self._context, budget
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
            "would give it a fair chance of a verdict.",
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
    message = f"About {' and '.join(wanted)} would give a better chance of a verdict."
    return (Notice("little-text", message),) if wanted else ()
