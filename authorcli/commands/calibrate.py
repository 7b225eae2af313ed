"""`authorcli calibrate`."""

import random
from typing import Unpack

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import read_corpus
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source
from authorcli.evidence.pan import documents_of, holds_problems, labelled_problems
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.fitting import CalibrationFitter, FittedCalibration
from authorcli.inference.verification.scorers import FUSION
from authorcli.project.calibration_file import pack_calibration
from authorcli.project.context import Context, Options
from authorcli.records import Calibrated
from authorcli.runtime.choices import Preset
from authorcli.settings import Config

_MOST_PROBLEMS = 600


def calibrate(
    cases: Source,
    *,
    method: str = FUSION,
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Calibrated:
    """Fit `verify` to labelled PAN problems or to a corpus, and keep the result in the project."""
    context = Context(**options)
    fitted = fit_calibration(cases, VerifierChoice(method, preset, config, seed), context)
    project, calibration = context.directory, fitted.calibration
    project.create()
    stored = project.add_calibration(
        calibration.key, pack_calibration(calibration, fitted.profiles)
    )
    curves = [cell.curves[method] for cell in calibration.cells]
    methods = calibration.methods
    tuned = [methods.settings.section(m) for m in methods.members if methods.member(m).alternatives]
    return Calibrated(
        calibration=f"{calibration.key}:{stored}",
        project=str(project.path),
        method=method,
        preset=preset,
        language=calibration.language,
        same_author_trials=calibration.same_author_trials,
        different_author_trials=calibration.different_author_trials,
        threshold=calibration.threshold,
        log10_lr_bounds=(min(c.lowest for c in curves), max(c.highest for c in curves))
        if curves
        else None,
        graph=tuned[0].model_dump() if tuned else None,
        warnings=fitted.warnings,
    )


def fit_calibration(cases: Source, choice: VerifierChoice, context: Context) -> FittedCalibration:
    def fitter_for(documents: list[Document]) -> CalibrationFitter:
        language = context.language_of(documents)
        parser = context.verification_parser(choice.methods(choice.settings(), language))
        return CalibrationFitter(cases, documents, language, choice, parser, context.reading)

    if not holds_problems(cases):
        if choice.is_threshold_rule:
            raise AuthorcliError(
                f"{cases} holds no PAN problems, which the paper's threshold is the mean of; "
                "give some, or drop --preset paper."
            )
        corpus = read_corpus(cases, context.reading)
        return fitter_for(corpus.documents).on_corpus(corpus.warnings)
    problems, truth = labelled_problems(cases, context.reading)
    problems = random.Random(0).sample(problems, min(len(problems), _MOST_PROBLEMS))
    if choice.is_threshold_rule:
        return fitter_for(documents_of(problems)).threshold(problems, truth)
    problems = [each.without_repeated_blocks() for each in problems]
    return fitter_for(documents_of(problems)).on_problems(problems, truth)
