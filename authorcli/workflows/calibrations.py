"""Which calibrations apply to a verifier in one language, and the ratio that they give together."""

from functools import cached_property, lru_cache, partial

from authorcli.calibration.safeguards import Guarded, guard_own, guard_shipped, trust_in_own
from authorcli.calibration.verification import FUSION
from authorcli.project.calibration_file import Stored, shipped_calibration
from authorcli.reading.corpus import Corpus
from authorcli.records import Notice
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser
from authorcli.workflows.context import Context
from authorcli.workflows.scales import Scale, Weighing, scale_from_reference
from authorcli.workflows.verifiers import Verifier, analysis_of
from authorcli.workflows.writers import MOST_CHARACTERS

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


class Calibrations:
    def __init__(
        self,
        language: str,
        verifier: Verifier,
        parser: Parser,
        context: Context,
        reference: Corpus | None,
        stored: Stored | None,
        shipped: Stored | None,
    ) -> None:
        """`shipped` stands in for the package's own statistics."""
        key_of_shipped = ("isg", "paper") if verifier.is_threshold_rule else (FUSION, "default")
        shipped = shipped or shipped_calibration(*key_of_shipped, language)
        self._verifier = verifier
        self.settings = verifier.settings(stored.calibration.settings if stored else None)
        self.reader = verifier.reader(self.settings, language, parser)
        own, self._shipped = (
            each if each and each.calibration.pipeline == analysis_of(parser, context) else None
            for each in (stored, shipped)
        )
        self._stored = own if self._fits(own) else None
        is_other_pipeline = (stored or shipped) and not (own or self._shipped)
        self.why_none = _OTHER_PIPELINE if is_other_pipeline else _UNCALIBRATED
        self.caveats = (_NOT_USED,) * bool(stored and not self._stored)
        self._drawn = reference and lru_cache(2)(
            partial(scale_from_reference, reference, parser, self.reader, verifier, context)
        )

    def threshold(self) -> tuple[str, float] | None:
        """The ISG paper's, and its calibration's name."""
        found = self._stored or self._shipped
        if not found or not self._fits(found) or found.calibration.threshold is None:
            return None
        source = found.id if self._stored else "shipped"
        return f"{found.calibration.key}:{source}", found.calibration.threshold

    def weigh(self, known: Parse, unknown: Parse) -> tuple[Weighing, Guarded] | None:
        """The ratio, and the weighing that it mostly rests on."""
        method, own = self._verifier.method, self._own_scale(known)
        shipped = self._shipped_scale.weigh(known, unknown) if self._shipped_scale else None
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

    def _fits(self, stored: Stored | None) -> bool:
        """A calibration means nothing under other settings than its own."""
        if not stored or stored.calibration.method_version != self._verifier.traits.version:
            return False
        ours, theirs = self.reader.settings, stored.calibration.settings
        if (method := self._verifier.method) == FUSION:
            return ours == theirs
        return bool(getattr(ours, method, None) == getattr(theirs, method, None))

    @cached_property
    def _shipped_scale(self) -> Scale | None:
        return self._shipped and Scale.stored(self._shipped, "shipped", self._verifier.seed)

    @cached_property
    def _stored_scale(self) -> Scale | None:
        return self._stored and Scale.stored(self._stored, self._stored.id, self._verifier.seed)

    def _own_scale(self, known: Parse) -> Scale | None:
        if not self._drawn:
            return self._stored_scale
        # Short known texts need less of each reference writer, which is quicker to parse.
        is_short = len(known.text) < MOST_CHARACTERS / 8
        return self._drawn(MOST_CHARACTERS // (2 if is_short else 1))
