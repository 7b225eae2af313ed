"""`authorcli calibrate`."""

from functools import cache
from typing import Unpack

import numpy as np

from authorcli.calibration.likelihood_ratio import RatioCurve, pair_size
from authorcli.calibration.verification import Calibration
from authorcli.choices import Preset, VerificationMethod, check_choice
from authorcli.errors import AuthorcliError
from authorcli.reading.pan import Problem, read_problems, read_truth
from authorcli.reading.sources import Source, require_all
from authorcli.records import Calibrated, Notice
from authorcli.settings import Config, Settings
from authorcli.verification.isg.verifier import IsgVerifier
from authorcli.wording import some_of
from authorcli.workflows.context import Context, Options
from authorcli.workflows.verify import documents_of

_MIN_PROBLEMS_PER_ANSWER = 5


def calibrate(
    cases: Source,
    *,
    method: VerificationMethod = "isg",
    preset: Preset = "default",
    config: Config = None,
    **options: Unpack[Options],
) -> Calibrated:
    """Fit `verify` to a folder of labelled PAN problems, and keep the result in the project."""
    context = Context(**options)
    calibration, warnings = fit_calibration(cases, method, preset, config, context)
    project, curve = context.directory, calibration.curve
    project.create()
    return Calibrated(
        calibration=f"{calibration.key}:{project.add_calibration(calibration)}",
        project=str(project.path),
        method=method,
        preset=preset,
        language=calibration.language,
        same_author_problems=calibration.same_author_problems,
        different_author_problems=calibration.different_author_problems,
        threshold=calibration.threshold,
        log10_lr_bounds=(curve.lowest, curve.highest) if curve else None,
        warnings=warnings,
    )


def fit_calibration(
    cases: Source, method: VerificationMethod, preset: Preset, config: Config, context: Context
) -> tuple[Calibration, tuple[Notice, ...]]:
    check_choice("method", method, VerificationMethod)
    settings = Settings.resolve(preset, config).isg
    window = settings.window_words
    problems, truth = _labelled_problems(cases, distinct=bool(window))
    documents = documents_of(problems)
    language = context.language_of(documents)
    parser = context.parser(context.find_pipeline(language))
    parses = {each.text: each for each in context.parse_all(parser, documents)}
    verifier = IsgVerifier(settings, language)
    sample = cache(verifier.sample)
    trials, too_short = [], []
    for problem in problems:
        known = sample(tuple(parses[each.text] for each in problem.known))
        unknown = sample((parses[problem.unknown.text],))
        if window and min(known.words, unknown.words) < window:
            too_short.append(problem.id)
        else:
            score = verifier.compare(known, unknown).score
            trials.append((score, truth[problem.id], pair_size(known.words, unknown.words)))
    scores, answers, sizes = np.array(trials).reshape(-1, 3).T
    same, different = int(answers.sum()), int((1 - answers).sum())
    if window and min(same, different) < _MIN_PROBLEMS_PER_ANSWER:
        raise AuthorcliError(
            f"{cases} has {same} same-author and {different} different-author problems with "
            f"{window} words on each side; give at least {_MIN_PROBLEMS_PER_ANSWER} of each."
        )
    curve = RatioCurve.fit(scores, answers == 1, sizes) if window else None
    calibration = Calibration(
        method=method,
        preset=preset,
        language=language,
        isg=settings,
        pipeline=parser.identity,
        same_author_problems=same,
        different_author_problems=different,
        threshold=curve.neutral_score if curve else float(scores.mean()),
        curve=curve,
    )
    left_out = Notice("too-short", f"Left out as too short: {some_of(too_short)}.")
    return calibration, (left_out,) if too_short else ()


def _labelled_problems(cases: Source, distinct: bool) -> tuple[list[Problem], dict[str, bool]]:
    """`distinct` drops repeated problems, which are no new evidence but would loosen the bounds."""
    problems: list[Problem] = require_all(read_problems(cases))
    truth = read_truth(cases)
    if unanswered := [each.id for each in problems if each.id not in truth]:
        raise AuthorcliError(
            f"{cases}/truth.txt has no answer for {some_of(unanswered)}; add Y or N for each."
        )
    by_texts = {
        (frozenset(k.text for k in each.known), each.unknown.text): each for each in problems
    }
    return list(by_texts.values()) if distinct else problems, truth
