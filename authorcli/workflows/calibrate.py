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
    problems: list[Problem] = require_all(read_problems(cases))
    truth = read_truth(cases)
    if unanswered := [each.id for each in problems if each.id not in truth]:
        raise AuthorcliError(
            f"{cases}/truth.txt has no answer for {some_of(unanswered)}; add Y or N for each."
        )
    if settings.window_words:
        # A repeated problem is no new evidence, and would loosen the bounds.
        problems = list(
            {(frozenset(k.text for k in p.known), p.unknown.text): p for p in problems}.values()
        )
    documents = documents_of(problems)
    language = context.language_of(documents)
    pipeline = context.find_pipeline(language)
    context.directory.create()
    parses = {each.text: each for each in context.parse_all(context.parser(pipeline), documents)}
    verifier = IsgVerifier(settings, language)
    sample = cache(verifier.sample)
    trials, too_short = [], []
    for problem in problems:
        known = sample(tuple(parses[each.text] for each in problem.known))
        unknown = sample((parses[problem.unknown.text],))
        if min(known.words, unknown.words) < (settings.window_words or 0):
            too_short.append(problem.id)
        else:
            score = verifier.compare(known, unknown).score
            trials.append((score, truth[problem.id], pair_size(known.words, unknown.words)))
    scores, labels, sizes = np.array(trials).reshape(-1, 3).T
    same = labels.astype(bool)
    curve, threshold = None, float(scores.mean()) if trials else None
    if settings.window_words:
        if min(same.sum(), (~same).sum()) < _MIN_PROBLEMS_PER_ANSWER:
            raise AuthorcliError(
                f"{cases} has {same.sum()} same-author and {(~same).sum()} different-author "
                f"problems with {settings.window_words} words on each side; "
                f"give at least {_MIN_PROBLEMS_PER_ANSWER} of each."
            )
        curve = RatioCurve.fit(scores, same, sizes)
        threshold = -curve.intercept / curve.slope if curve.slope else None
    calibration = Calibration(
        method=method,
        preset=preset,
        language=language,
        isg=settings,
        pipeline=pipeline.identity,
        same_author_problems=int(same.sum()),
        different_author_problems=int((~same).sum()),
        threshold=threshold,
        curve=curve,
    )
    return calibration, (
        Notice("too-short", f"Left out as too short: {some_of(too_short)}."),
    ) if too_short else ()
