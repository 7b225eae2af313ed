"""LR systems: a population and a calibration, which turn two texts into a likelihood ratio."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple, Self, TypeAlias

from authorcli.evidence.corpus import Corpus
from authorcli.evidence.documents import Reading
from authorcli.inference.verification.calibration import Assessment, Calibration, calibration_key
from authorcli.inference.verification.choice import (
    VerifierChoice,
    analysis_of,
    fit_cell,
    single_work_notice,
)
from authorcli.inference.verification.reference import (
    MOST_CHARACTERS,
    parse_writers,
    read_reference,
    sizes_within,
)
from authorcli.inference.verification.safeguards import (
    Guarded,
    guard_own,
    guard_shipped,
    trust_in_own,
)
from authorcli.inference.verification.scorers import FUSION, FusedMethods, PairScorers, Scores
from authorcli.methods.population import AggregateStatistics, ReferenceProfiles
from authorcli.records import Notice
from authorcli.style.checks.set_aside import fingerprint
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser

_EXACT_SIZES = 8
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
_NOT_USED = Notice(
    "calibration-not-used",
    "The project's calibration has other settings, or another pipeline or version, and was not "
    "used.",
)


class StoredCalibration(NamedTuple):
    id: str
    calibration: Calibration
    reference: ReferenceProfiles | AggregateStatistics | None


ShippedCalibrations: TypeAlias = Callable[[str, str, str], StoredCalibration | None]
"""Looks one up by method, preset and language."""


@dataclass(frozen=True)
class WeighedPair:
    system: "LRSystem"
    scores: Scores
    assessment: Assessment
    scorer: PairScorers


class LRSystem:
    def __init__(
        self,
        name: str,
        methods: FusedMethods,
        reference: ReferenceProfiles | AggregateStatistics,
        calibration_for: Callable[[tuple[int, int]], Calibration],
        seed: int,
        caveats: tuple[Notice, ...] = (),
    ) -> None:
        self.name, self.methods, self._reference = name, methods, reference
        self._calibration_for, self.caveats = calibration_for, caveats
        self._profile = lru_cache(16)(lambda parse: reference.space.profile(methods.windows(parse)))
        self._sources = lru_cache(16)(lambda parse: reference.sources_of(fingerprint(parse)))
        self._scorer = lru_cache(2)(
            lambda without: PairScorers(reference.population(without), methods, seed)
        )

    @classmethod
    def stored(cls, stored: StoredCalibration, source: str, seed: int) -> Self:
        calibration = stored.calibration
        assert stored.reference
        name = f"{calibration.key}:{source}"
        return cls(name, calibration.methods, stored.reference, lambda sizes: calibration, seed)

    def weigh(self, known: Parse, unknown: Parse, bounded: bool = True) -> WeighedPair:
        """A reference writer who holds the case's texts may be their author, and is left out."""
        profiles = self._profile(known), self._profile(unknown)
        sizes = profiles[0].size, profiles[1].size
        calibration = self._calibration_for(sizes)
        scorer = self._scorer(self._sources(known) | self._sources(unknown))
        scores = scorer.at_most(*profiles, calibration.largest_sizes)
        assessment = calibration.read(scores, sizes, bounded)
        return WeighedPair(self, scores, assessment, scorer)


def system_from_reference(
    corpus: Corpus,
    parser: Parser,
    methods: FusedMethods,
    choice: VerifierChoice,
    reading: Reading,
    budget: int,
) -> LRSystem:
    """The user's reference, calibrated on trials that are as long as each case's texts."""
    writer_texts = parse_writers(corpus.documents, parser, budget)
    reference = read_reference("The reference", writer_texts, methods, parser.progress)
    reachable = cache(partial(sizes_within, "The reference", reference))

    @cache
    def at(sizes: tuple[int, int]) -> Calibration:
        cell, trials = fit_cell(reference, sizes, choice)
        return choice.calibration(methods, analysis_of(parser, reading), trials.same, cells=(cell,))

    key = calibration_key(choice.method, choice.preset, methods.language)
    return LRSystem(
        f"{key}:reference-{corpus.sha256[:12]}",
        methods,
        reference.profiles,
        lambda sizes: at(reachable((_rounded(sizes[0]), _rounded(sizes[1])))),
        choice.seed,
        (*corpus.warnings, *single_work_notice(reference)),
    )


def _rounded(size: int) -> int:
    """Down by at most a fifth, so that a batch of texts needs few calibrations."""
    return size if size <= _EXACT_SIZES else size - size % (1 << size.bit_length() - 3)


class LRSystems:
    """Those that a case may use: the user's reference or calibration, and the shipped one."""

    def __init__(
        self,
        language: str,
        choice: VerifierChoice,
        parser: Parser,
        reading: Reading,
        reference: Corpus | None,
        stored: StoredCalibration | None,
        find_shipped: ShippedCalibrations,
    ) -> None:
        method = choice.method if choice.is_threshold_rule else FUSION
        shipped = find_shipped(method, "paper" if choice.is_threshold_rule else "default", language)
        self.choice, self.parser, self.reading, self.reference = choice, parser, reading, reference
        self._arguments = language, choice, parser, reading, reference, stored, find_shipped
        self.settings = choice.settings(stored.calibration.settings if stored else None)
        self.methods = choice.methods(self.settings, language, parser.pipeline is not None)
        own, self._shipped = (
            each if each and each.calibration.pipeline == analysis_of(parser, reading) else None
            for each in (stored, shipped)
        )
        self._stored = own if self._fits(own) else None
        is_other_pipeline = (stored or shipped) and not (own or self._shipped)
        self.why_none = _OTHER_PIPELINE if is_other_pipeline else _UNCALIBRATED
        self.caveats = (_NOT_USED,) * bool(stored and not self._stored)
        self._from_reference = reference and lru_cache(2)(
            partial(system_from_reference, reference, parser, self.methods, choice, reading)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return LRSystems, self._arguments

    def threshold(self) -> tuple[str, float] | None:
        """A calibration's name, and its threshold for the method's published score."""
        found = self._stored or self._shipped
        if not found or not self._fits(found) or found.calibration.threshold is None:
            return None
        source = found.id if self._stored else "shipped"
        return f"{found.calibration.key}:{source}", found.calibration.threshold

    def weigh(self, known: Parse, unknown: Parse) -> tuple[WeighedPair, Guarded] | None:
        """The ratio, and the scores of the system that contributed most to it."""
        method, own = self.choice.method, self._own_system(known)
        shipped = self._shipped_system.weigh(known, unknown) if self._shipped_system else None
        fallback = shipped if shipped and method in shipped.assessment.ratios else None
        if not own:
            if fallback and self._fits(self._shipped):
                return fallback, guard_shipped(fallback.assessment, method)
            return None
        weighing = own.weigh(known, unknown)
        ratio, warnings = guard_own(
            weighing.assessment, method, shipped.assessment if shipped else None
        )
        if fallback and trust_in_own(weighing.assessment) < 0.5:
            weighing = fallback
        return weighing, Guarded(ratio, warnings + own.caveats)

    def _fits(self, stored: StoredCalibration | None) -> bool:
        """A calibration means nothing under other settings than its own."""
        if not stored or stored.calibration.method_version != self.methods.version:
            return False
        ours, theirs = self.methods.settings, stored.calibration.settings
        if (method := self.choice.method) == FUSION:
            return ours == theirs
        return bool(ours.section(method) == theirs.section(method))

    @cached_property
    def _shipped_system(self) -> LRSystem | None:
        return self._shipped and LRSystem.stored(self._shipped, "shipped", self.choice.seed)

    @cached_property
    def _stored_system(self) -> LRSystem | None:
        return self._stored and LRSystem.stored(self._stored, self._stored.id, self.choice.seed)

    def _own_system(self, known: Parse) -> LRSystem | None:
        if not self._from_reference:
            return self._stored_system
        # Short known texts need less of each reference writer, which is quicker to parse.
        is_short = len(known.text) < MOST_CHARACTERS / 8
        return self._from_reference(MOST_CHARACTERS // (2 if is_short else 1))
