"""Answering one verification problem: the checks, the score, and what it means."""

from collections.abc import Sequence
from functools import lru_cache

from authorcli.calibration.likelihood_ratio import pair_size, strength
from authorcli.calibration.verification import calibration_key, shipped_calibration
from authorcli.choices import Preset, VerificationMethod, check_choice
from authorcli.reading.documents import Document
from authorcli.records import Notice, Verification, VerificationVerdict
from authorcli.settings import Config, Settings
from authorcli.syntax.parse import Parse
from authorcli.verification.isg.verifier import IsgVerifier, Sample
from authorcli.version import VERSION
from authorcli.workflows.context import Context

_REMEDY = "run `authorcli calibrate` on labelled problems like this case"
_PAPER_RULE = Notice(
    "paper-rule",
    "The published rule is close to chance and favours long texts; do not rely on it in a case.",
)
_COPY_LEFT_OUT = Notice(
    "overlap", "A known text holds the unknown text, or is part of it, and was left out."
)
_ONLY_COPIES = Notice(
    "overlap", "The known and unknown texts are copies, which shows nothing about style."
)
_UNCALIBRATED = Notice(
    "uncalibrated", f"There is no calibration for this language and these settings; {_REMEDY}."
)
_UNLIKE_CALIBRATION = Notice(
    "unlike-calibration", f"The score is outside the range that the calibration saw; {_REMEDY}."
)
_OTHER_PIPELINE = Notice(
    "other-pipeline", "The calibration was made with another spaCy pipeline; scores may differ."
)
_SHIPPED = Notice(
    "shipped-calibration",
    f"The shipped calibration knows one genre, so it never reaches a verdict; {_REMEDY}.",
)
_SAMPLES_KEPT = 256


class Judge:
    """The verifier and calibration for one language."""

    def __init__(
        self,
        language: str,
        method: VerificationMethod,
        preset: Preset,
        config: Config,
        context: Context,
    ) -> None:
        check_choice("method", method, VerificationMethod)
        self._context, self._language, self._method = context, language, method
        settings, key = Settings.resolve(preset), calibration_key(method, preset, language)
        own = context.directory.calibration(key)
        source, found = own or ("shipped", shipped_calibration(key))
        # A calibration brings its own settings, and means nothing under others.
        settings = settings.updated({"isg": dict(found.isg)} if found else None).updated(config)
        self._calibration = found if found and found.isg == settings.isg else None
        self._calibration_name = f"{key}:{source}" if self._calibration else None
        self._rules, self._verifier = settings.verdict, IsgVerifier(settings.isg, language)
        self._window = settings.isg.window_words
        self._sample = lru_cache(_SAMPLES_KEPT)(self._verifier.sample)
        self.parser = context.parser(context.find_pipeline(language))
        self._caveats = []
        if self._calibration:
            self._caveats += [_PAPER_RULE] if not self._window else [] if own else [_SHIPPED]
            self._caveats += [_OTHER_PIPELINE] * (
                self._calibration.pipeline != self.parser.identity
            )

    def answer(
        self, name: str, known: Sequence[Parse], document: Document, unknown: Parse
    ) -> Verification:
        known, overlaps = _without_copies(known, unknown) if self._window else (known, [])
        samples = self._sample(tuple(known)), self._sample((unknown,))
        comparison = self._verifier.compare(*samples)
        obstacles = self._obstacles(document, samples, comparison.score)
        verdict: VerificationVerdict = "inconclusive"
        log10_lr, probability = 0.0 if self._window else None, 0.5
        calibration = self._calibration
        if calibration and not obstacles and _ONLY_COPIES not in overlaps:
            if calibration.curve:
                size = pair_size(*(each.words for each in samples))
                log10_lr = calibration.curve.log10_lr(comparison.score, size)
                verdict, probability = self._rules.verification(log10_lr), 1 / (1 + 10**-log10_lr)
            elif calibration.threshold is not None:
                is_same = comparison.score > calibration.threshold
                verdict, probability = "same" if is_same else "different", float(is_same)
        return Verification(
            id=name,
            verdict=verdict,
            log10_lr=log10_lr,
            probability=probability,
            strength=None if log10_lr is None else strength(log10_lr),
            scores={self._method: comparison.score},
            threshold=calibration.threshold if calibration else None,
            calibration=self._calibration_name,
            shared_paths=comparison.shared_paths,
            warnings=(*overlaps, *obstacles, *self._caveats),
            sha256=document.sha256,
            signature=f"{self._method}|calibration:{self._calibration_name or 'none'}"
            f"|pipeline:{self.parser.identity}|authorcli:{VERSION}",
        )

    def _obstacles(
        self, document: Document, samples: tuple[Sample, Sample], score: float
    ) -> list[Notice]:
        """Whatever leaves the score without a meaning."""
        if foreign := self._context.foreign_text(document, self._language):
            return [foreign]
        if not self._calibration:
            return [_UNCALIBRATED]
        short = [
            Notice(
                "too-short",
                f"The {side} text has {sample.words} words and punctuation marks, "
                f"and a comparison needs {self._window}.",
            )
            for side, sample in zip(("known", "unknown"), samples, strict=True)
            if sample.words < (self._window or 0)
        ]
        curve = self._calibration.curve
        return short or ([_UNLIKE_CALIBRATION] if curve and not curve.covers(score) else [])


def _without_copies(known: Sequence[Parse], unknown: Parse) -> tuple[list[Parse], list[Notice]]:
    distinct = list({each.text: each for each in known}.values())
    others = [
        each for each in distinct if each.text not in unknown.text and unknown.text not in each.text
    ]
    if not others:
        return distinct, [_ONLY_COPIES]
    return others, [_COPY_LEFT_OUT] * (len(others) < len(distinct))
