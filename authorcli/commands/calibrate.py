"""`authorcli calibrate`."""

import random
from collections.abc import Mapping
from typing import NamedTuple, Unpack

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import read_corpus
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source
from authorcli.evidence.normalise import NORMALISATION_VERSION
from authorcli.evidence.pan import documents_of, holds_problems, labelled_problems
from authorcli.inference.verification.calibration import Calibration
from authorcli.inference.verification.choice import VerifierChoice, analysis_of
from authorcli.inference.verification.fitting import pairs_and_writers, refinement_of
from authorcli.inference.verification.fusion import FUSION, FusedMethods
from authorcli.inference.verification.lr_system import shipped_system
from authorcli.inference.verification.reference import enough_writers, parse_writers
from authorcli.inference.verification.weighing import OtherWriters, Populations
from authorcli.project.calibration_file import pack_calibration
from authorcli.project.context import Context, Options
from authorcli.records import Calibrated, Notice
from authorcli.runtime.choices import Preset
from authorcli.settings import Config
from authorcli.style.profiles import FEWEST_WORDS
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser

_MOST_PROBLEMS, _FEWEST_PER_ANSWER = 600, 5


class FittedCalibration(NamedTuple):
    calibration: Calibration
    methods: FusedMethods
    writers: Mapping[str, Parse]
    warnings: tuple[Notice, ...] = ()


def calibrate(
    cases: Source,
    *,
    method: str = FUSION,
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Calibrated:
    """Keep the writers of a corpus or of labelled PAN problems as the project's population."""
    context, choice = Context(**options), VerifierChoice(method, preset, config, seed)
    calibration, methods, writers, warnings = fit_calibration(cases, choice, context)
    project = context.directory
    project.create()
    stored = project.add_calibration(calibration.key, pack_calibration(calibration, writers))
    return Calibrated(
        calibration=f"{calibration.key}:{stored}",
        project=str(project.path),
        method=method,
        preset=preset,
        language=calibration.language,
        writers=len(writers),
        same_author_trials=calibration.same_author_trials,
        different_author_trials=calibration.different_author_trials,
        threshold=calibration.threshold,
        log10_lr_bounds=shipped_system().validations("writers", methods.key)[-1].bounds
        if writers
        else None,
        graph=methods.settings.isg.model_dump() if "isg" in methods.members else None,
        warnings=warnings,
    )


def fit_calibration(cases: Source, choice: VerifierChoice, context: Context) -> FittedCalibration:
    if holds_problems(cases):
        return _on_problems(cases, choice, context)
    if choice.is_threshold_rule:
        raise AuthorcliError(
            f"{cases} holds no PAN problems, which the paper's threshold is the mean of; "
            "give some, or drop --preset paper."
        )
    corpus = read_corpus(cases, context.reading)
    calibration, methods, parser = _blank(corpus.documents, choice, context)
    writers = enough_writers(cases, parse_writers(corpus.documents, parser))
    return FittedCalibration(calibration, methods, writers, corpus.warnings)


def _on_problems(cases: Source, choice: VerifierChoice, context: Context) -> FittedCalibration:
    problems, truth = labelled_problems(cases, context.reading)
    problems = random.Random(0).sample(problems, min(len(problems), _MOST_PROBLEMS))
    if not choice.is_threshold_rule:
        problems = [each.without_repeated_blocks() for each in problems]
    blank, methods, parser = _blank(documents_of(problems), choice, context)
    parses = {each.text: each for each in parser.parse_all(documents_of(problems))}

    def fitted(answers: list[bool], **found: object) -> Calibration:
        counts = {
            "same_author_trials": sum(answers),
            "different_author_trials": answers.count(False),
        }
        return blank.model_copy(update=counts | found)

    if choice.is_threshold_rule:
        texts = (
            (join([parses[k.text] for k in p.known]), parses[p.unknown.text]) for p in problems
        )
        mean = float(np.mean([methods.comparisons(*each)[choice.method].score for each in texts]))
        return FittedCalibration(
            fitted([truth[p.id] for p in problems], threshold=mean), methods, {}
        )
    pairs, writers = pairs_and_writers(problems, truth, parses)
    answers = [each.same for each in pairs]
    if min(same := sum(answers), different := answers.count(False)) < _FEWEST_PER_ANSWER:
        raise AuthorcliError(
            f"{cases} has {same} same-author and {different} different-author problems with "
            f"{FEWEST_WORDS} words on each side; give at least {_FEWEST_PER_ANSWER} of each."
        )
    populations = Populations(methods, shipped_system(), OtherWriters("project", "", writers))
    refinement = refinement_of(pairs, populations)
    left_out = len(problems) - len(pairs)
    notice = Notice("left-out", f"Left out as too short or repeated: {left_out} problems.")
    return FittedCalibration(
        fitted(answers, refinement=refinement), methods, writers, (notice,) * bool(left_out)
    )


def _blank(
    documents: list[Document], choice: VerifierChoice, context: Context
) -> tuple[Calibration, FusedMethods, Parser]:
    methods, parser = context.verification(
        choice, choice.settings(), context.language_of(documents)
    )
    calibration = Calibration(
        method=choice.method,
        method_version=methods.version,
        preset=choice.preset,
        language=methods.language,
        settings=methods.settings,
        pipeline=analysis_of(parser, context.reading),
        normalisation=NORMALISATION_VERSION,
    )
    return calibration, methods, parser
