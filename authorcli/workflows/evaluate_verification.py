"""`authorcli evaluate` on verification problems."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from authorcli.atomic import write_atomically
from authorcli.calibration.verification_metrics import UNANSWERED, measure_verification
from authorcli.errors import AuthorcliError
from authorcli.project.calibration_file import pack_calibration, unpack_calibration
from authorcli.reading.datasets import find_pair
from authorcli.reading.given import Source
from authorcli.reading.pan import (
    answers_file,
    holds_problems,
    read_answers,
    read_problems,
    read_truth,
    truth_file,
)
from authorcli.reading.sources import require_all
from authorcli.records import Notice, Verification, VerificationEvaluation
from authorcli.wording import some_of
from authorcli.workflows.calibrate import fit_calibration
from authorcli.workflows.context import Context
from authorcli.workflows.judge import Judge
from authorcli.workflows.problems import labelled_problems
from authorcli.workflows.verifiers import Verifier
from authorcli.workflows.verify import answer_problems, judges


def find_problems(dataset: Source, test: Source | None) -> tuple[Source | None, Source] | None:
    """What to calibrate on, if anything, and the problems to answer."""
    if holds_problems(dataset) and not test:
        return None, dataset
    pair = (dataset, test) if test else find_pair(Path(dataset))
    return pair if pair and holds_problems(pair[1]) else None


def evaluate_verifiers(
    name: str,
    train: Source | None,
    test: Source,
    verifiers: Sequence[Verifier],
    reference: Source | None,
    answers: Source | None,
    context: Context,
) -> Iterator[VerificationEvaluation]:
    """A calibration fitted here is not kept. Without `train`, verify's own is measured."""
    if train and reference:
        raise AuthorcliError(
            f"{train} is the calibration here, so --reference has no use; drop it."
        )
    is_labelled = truth_file(test).exists() or not answers
    problems, truth = (
        labelled_problems(test, context.reading)
        if is_labelled
        else (require_all(read_problems(test, context.reading)), {})
    )
    for verifier in verifiers:
        judge_for = (
            _calibrated(train, verifier, context) if train else judges(verifier, context, reference)
        )
        results: list[Verification] = []
        with context.progress.task("Answering", len(problems)) as advance:
            for result in answer_problems(problems, judge_for, context):
                results += require_all([result])
                advance(1, "")
        given = {each.id: each.probability for each in results}
        if answers:
            folder = Path(answers, verifier.method) if len(verifiers) > 1 else Path(answers)
            folder.mkdir(parents=True, exist_ok=True)
            file, content = answers_file(test, given)
            write_atomically(folder / file, content.encode())
        if is_labelled:
            bar = verifier.settings().verdict.min_likelihood_ratio
            truth = {each: truth[each] for each in given}
            yield _measure(name, verifier.method, truth, given, bar, results[0].signature)


def score_answers(name: str, test: Source, answers: Source) -> VerificationEvaluation:
    truth, given = read_truth(test), read_answers(answers)
    if strays := [each for each in given if each not in truth]:
        raise AuthorcliError(
            f"{answers} answers {some_of(strays)}, which {truth_file(test)} lacks; check the files."
        )
    return _measure(name, str(answers), truth, given, 10, "")


def _calibrated(train: Source, verifier: Verifier, context: Context) -> Callable[[str], Judge]:
    fitted = fit_calibration(train, verifier, context)
    stored = unpack_calibration(pack_calibration(fitted.calibration, fitted.population), str(train))
    own = {fitted.calibration.language: stored}
    return cache(lambda language: Judge(language, verifier, context, stored=own.get(language)))


def _measure(
    name: str,
    method: str,
    truth: dict[str, bool],
    given: dict[str, float],
    bar: float,
    signature: str,
) -> VerificationEvaluation:
    if len(set(truth.values())) < 2:
        raise AuthorcliError(f"{name} has only one kind of answer; give problems of both kinds.")
    missing = [each for each in truth if each not in given]
    notice = Notice("unanswered", f"Scored as unanswered, having no line: {some_of(missing)}.")
    same = np.array(list(truth.values()))
    probabilities = np.array([given.get(each, UNANSWERED) for each in truth])
    warnings = (notice,) * bool(missing)
    return measure_verification(name, method, same, probabilities, bar, warnings, signature)
