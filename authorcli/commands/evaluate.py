"""`authorcli evaluate`."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Unpack

import numpy as np

from authorcli.commands.calibrate import fit_calibration
from authorcli.commands.verify import answer_problems, as_calibrated, verifiers
from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence import datasets, pan
from authorcli.evidence.corpus import read_corpus
from authorcli.evidence.files import Source
from authorcli.evidence.sources import Labelled, name_of, require_all
from authorcli.inference.attribution.metrics import Outcome, forced_choice, measure, overall
from authorcli.inference.attribution.splits import cross_validation, without_copies
from authorcli.inference.attribution.system import AttributionSystem
from authorcli.inference.attribution.training import TrainingChoices, default_method, fit_model
from authorcli.inference.verification.calibration import StoredCalibration
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.fusion import FUSION
from authorcli.inference.verification.metrics import UNANSWERED, measure_verification
from authorcli.inference.verification.verifier import Verifier
from authorcli.project.context import Context, Options
from authorcli.project.model_file import pack, unpack
from authorcli.records import Evaluation, Notice, Verification, VerificationEvaluation
from authorcli.runtime.choices import Device, Preset, TreeParser
from authorcli.runtime.storage import write_atomically
from authorcli.settings import Config, Settings, read_config
from authorcli.syntax.parsing import answer_each, listed


def iter_evaluate(
    dataset: Labelled,
    *,
    test: Labelled | None = None,
    method: str | Sequence[str] = (),
    preset: Preset = "default",
    config: Config = None,
    topic_blind: bool = False,
    closed_set: bool = False,
    reference: Source | None = None,
    answers: Source | None = None,
    score: Source | None = None,
    parser: TreeParser = "builtin",
    device: Device = "auto",
    seed: int = 0,
    **options: Unpack[Options],
) -> Iterator[Evaluation | VerificationEvaluation]:
    """Measure each method on labelled data. The project's own model is left as it is."""
    context, config, name = Context(**options), read_config(config), name_of(dataset)
    methods = list(dict.fromkeys([method] if isinstance(method, str) else method))
    path = None if isinstance(dataset, Mapping) else Path(dataset)
    if path and not isinstance(test, Mapping) and (problems := find_problems(path, test)):
        if score:
            yield score_answers(name, problems[1], score)
            return
        chosen = [VerifierChoice(each, preset, config, seed) for each in methods or [FUSION]]
        yield from evaluate_verifiers(name, *problems, chosen, reference, answers, context)
        return
    if reference or score:
        raise AuthorcliError(
            f"--reference and --score are for verification problems, and {name} holds none."
        )
    settings = Settings.resolve(preset, config)
    choices_to_try = [
        TrainingChoices(each, preset, settings, topic_blind, parser, device, seed)
        for each in methods or [default_method(preset)]
    ]
    if path and datasets.is_collection(path) and not test:
        yield from _collection(path, choices_to_try, context, closed_set, answers)
        return
    if answers:
        raise AuthorcliError(f"--answers needs a PAN collection, and {name} is none; drop it.")
    pair = (dataset, test) if test else datasets.find_pair(path) if path else None
    splits = (
        [datasets.read_pair(name, *pair, context.reading)]
        if pair
        else cross_validation(read_corpus(dataset, context.reading))
    )
    first = None
    for choices in choices_to_try:
        outcome = Outcome.pooled(
            [try_split(split, choices, context, closed_set) for split in splits]
        )
        outcome = without_copies(outcome)
        yield measure(name, outcome, seed, against=first)
        first = first or outcome


evaluate = listed(iter_evaluate)


def try_split(
    split: datasets.Split,
    choices: TrainingChoices,
    context: Context,
    closed_set: bool = False,
    screened: bool = True,
) -> Outcome:
    """Train on one side and answer for the other, exactly as `train` and `attribute` would.

    `screened=False` scores test texts whole, known passages and all, as published benchmarks do.
    """
    language = context.language_of(split.train.documents)
    parser = context.training_parser(choices, context.pipeline_if_any(language))
    fitted = fit_model(split.train, language, parser, choices, context.reading)
    model, warnings = unpack(pack(fitted), split.id), (*fitted.warnings, *split.warnings)
    system = AttributionSystem(
        model, context.reading, closed_set, index=fitted.passages() if screened else None
    )
    del fitted  # The known texts' parses are most of the memory.
    results = []
    with context.progress.task("Answering", len(split.test)) as advance:
        test = map(model.formulas.removed_from, split.test)
        for result in answer_each(parser, system.answer, test, can_travel=True):
            results.append(result)
            advance(1, "")
    truth = [each.author for each in split.test]
    return Outcome(choices.method, model.card.authors, truth, require_all(results), warnings)


def _collection(
    folder: Path,
    choices_to_try: list[TrainingChoices],
    context: Context,
    closed_set: bool,
    answers: Source | None,
) -> Iterator[Evaluation]:
    by_method = defaultdict(list)
    for split in datasets.read_collection(folder, context.reading):
        if not (split.has_truth or answers):
            raise AuthorcliError(
                f"{folder / split.id} has no ground-truth.json; add it, or give --answers."
            )
        first = None
        for choices in choices_to_try:
            outcome = try_split(split, choices, context, closed_set)
            if answers:
                place = Path(answers, choices.method) if len(choices_to_try) > 1 else Path(answers)
                _write_answers(place / f"answers-{split.id}.json", outcome)
            if split.has_truth:
                by_method[choices.method].append(
                    (outcome, measure(split.id, outcome, choices.seed, first))
                )
                yield by_method[choices.method][-1][1]
                first = first or outcome
    yield from (overall(str(folder), problems) for problems in by_method.values())


def _write_answers(path: Path, outcome: Outcome) -> None:
    rows = [
        {
            "unknown-text": each.id,
            "predicted-author": forced_choice(each, outcome.is_open) or datasets.PAN_OUTSIDER,
        }
        for each in outcome.results
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps(rows, indent=2).encode())


def find_problems(dataset: Source, test: Source | None) -> tuple[Source | None, Source] | None:
    """What to calibrate on, if anything, and the problems to answer."""
    if pan.holds_problems(dataset) and not test:
        return None, dataset
    pair = (dataset, test) if test else datasets.find_pair(Path(dataset))
    return pair if pair and pan.holds_problems(pair[1]) else None


def evaluate_verifiers(
    name: str,
    train: Source | None,
    test: Source,
    choices: Sequence[VerifierChoice],
    reference: Source | None,
    answers: Source | None,
    context: Context,
) -> Iterator[VerificationEvaluation]:
    """A calibration fitted here is not kept. Without `train`, verify's own is measured."""
    if train and reference:
        raise AuthorcliError(
            f"{train} is the calibration here, so --reference has no use; drop it."
        )
    context = context if train else as_calibrated(context, choices[0], reference)
    is_labelled = pan.truth_file(test).exists() or not answers
    problems, truth = (
        pan.labelled_problems(test, context.reading)
        if is_labelled
        else (require_all(pan.read_problems(test, context.reading)), {})
    )
    for choice in choices:
        verifier_for = (
            _calibrated(train, choice, context) if train else verifiers(choice, context, reference)
        )
        results: list[Verification] = []
        with context.progress.task("Answering", len(problems)) as advance:
            for result in answer_problems(problems, verifier_for, context):
                results += require_all([result])
                advance(1, "")
        given = {each.id: each.probability for each in results}
        if answers:
            folder = Path(answers, choice.method) if len(choices) > 1 else Path(answers)
            folder.mkdir(parents=True, exist_ok=True)
            file, content = pan.answers_file(test, given)
            write_atomically(folder / file, content.encode())
        if is_labelled:
            bar = choice.settings().verdict.min_likelihood_ratio
            truth = {each: truth[each] for each in given}
            yield _measure(name, choice.method, truth, given, bar, results[0].signature)


def score_answers(name: str, test: Source, answers: Source) -> VerificationEvaluation:
    truth, given = pan.read_truth(test), pan.read_answers(answers)
    if strays := [each for each in given if each not in truth]:
        raise AuthorcliError(
            f"{answers} answers {some_of(strays)}, which {pan.truth_file(test)} lacks; check both."
        )
    return _measure(name, str(answers), truth, given, 10, "")


def _calibrated(
    train: Source, choice: VerifierChoice, context: Context
) -> Callable[[str], Verifier]:
    fitted = fit_calibration(train, choice, context)
    stored = StoredCalibration("evaluation", fitted.calibration, fitted.writers)
    return verifiers(choice, context, calibration={fitted.calibration.key: stored}.get)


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
