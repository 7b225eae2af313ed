"""`authorcli evaluate`."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack, cast

import numpy as np

from authorcli.arrays import Flags
from authorcli.attribution.examples import FOLDS
from authorcli.attribution.folds import NEVER, assign_folds, group_texts
from authorcli.calibration.evaluation import Outcome, forced_choice, measure, overall
from authorcli.calibration.verification import FUSION
from authorcli.choices import AttributionMethod, Device, Preset, TreeParser, VerificationMethod
from authorcli.errors import AuthorcliError
from authorcli.project.atomic import write_atomically
from authorcli.project.model_file import unpack
from authorcli.reading.corpus import Corpus, read_corpus
from authorcli.reading.datasets import (
    PAN_OUTSIDER,
    Split,
    find_pair,
    is_collection,
    read_collection,
    read_pair,
)
from authorcli.reading.documents import Document
from authorcli.reading.sources import Source, require_all
from authorcli.records import Evaluation, Notice, VerificationEvaluation
from authorcli.settings import Config, Settings
from authorcli.syntax.words_only import split_words
from authorcli.wording import some_of
from authorcli.workflows.attributor import COPY, Attributor
from authorcli.workflows.context import Context, Options
from authorcli.workflows.evaluate_verification import (
    evaluate_verifiers,
    find_problems,
    score_answers,
)
from authorcli.workflows.fitting import Recipe, default_method, fit_model
from authorcli.workflows.verifiers import Verifier


def evaluate(
    dataset: Source,
    *,
    test: Source | None = None,
    methods: Sequence[str] = (),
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
    context, settings, path = Context(**options), Settings.resolve(preset, config), Path(dataset)
    if problems := find_problems(dataset, test):
        if score:
            yield score_answers(str(dataset), problems[1], score)
            return
        verifiers = [
            Verifier(cast("VerificationMethod", method), preset, config, seed)
            for method in dict.fromkeys(methods or [FUSION])
        ]
        yield from evaluate_verifiers(
            str(dataset), *problems, verifiers, reference, answers, context
        )
        return
    if reference or score:
        raise AuthorcliError(
            f"--reference and --score are for verification problems, and {dataset} holds none."
        )
    recipes = [
        Recipe(
            cast("AttributionMethod", method), preset, settings, topic_blind, parser, device, seed
        )
        for method in dict.fromkeys(methods or [default_method(preset)])
    ]
    if is_collection(path) and not test:
        yield from _collection(path, recipes, context, closed_set, answers)
        return
    if answers:
        raise AuthorcliError(f"--answers needs a PAN collection, and {dataset} is none; drop it.")
    pair = (dataset, test) if test else find_pair(path)
    splits = (
        [read_pair(str(dataset), *pair, context.reading)]
        if pair
        else _cross_validation(read_corpus(dataset, context.reading))
    )
    first = None
    for recipe in recipes:
        outcome = Outcome.pooled(
            [try_split(split, recipe, context, closed_set) for split in splits]
        )
        outcome = _without_copies(outcome)
        yield measure(str(dataset), outcome, seed, against=first)
        first = first or outcome


def try_split(
    split: Split, recipe: Recipe, context: Context, closed_set: bool = False, screened: bool = True
) -> Outcome:
    """Train on one side and answer for the other, exactly as `train` and `attribute` would.

    `screened=False` scores test texts whole, known passages and all, as published benchmarks do.
    """
    language = context.language_of(split.train.documents)
    fitted = fit_model(split.train, language, context.pipeline_if_any(language), recipe, context)
    model = unpack(fitted.content, split.id, threads=context.jobs or 0)
    index, results = fitted.passages() if screened else None, []
    attributor = Attributor(model, context, closed_set, index=index, device=recipe.device)
    with context.progress.task("Answering", len(split.test)) as advance:
        for result in attributor.answers(split.test):
            results.append(result)
            advance(1, "")
    truth = [each.author for each in split.test]
    warnings = (*fitted.warnings, *split.warnings)
    return Outcome(recipe.method, model.card.authors, truth, require_all(results), warnings)


def _without_copies(outcome: Outcome) -> Outcome:
    """A test text that was trained on would flatter the model."""
    kept = [n for n, each in enumerate(outcome.results) if COPY not in each.warnings]
    copies = [each.id for each in outcome.results if COPY in each.warnings]
    if not kept:
        raise AuthorcliError("Every test text is a copy of a training text; test on other texts.")
    notice = Notice("copy", f"Not scored, being copies of training texts: {some_of(copies)}.")
    return replace(
        outcome,
        authors=[outcome.authors[each] for each in kept],
        results=[outcome.results[each] for each in kept],
        warnings=outcome.warnings + (notice,) * bool(copies),
    )


def _cross_validation(corpus: Corpus) -> list[Split]:
    documents, authors = corpus.documents, corpus.author_numbers()
    words = [split_words(each.text) for each in documents]
    folds = assign_folds(
        authors, group_texts(words, authors, [each.work for each in documents]), FOLDS
    )
    if (folds == NEVER).all():
        raise AuthorcliError(
            "Cross-validation needs two different works by some author; add texts, or give --test."
        )
    untested = [corpus.authors[number] for number in np.unique(authors[folds == NEVER])]
    notice = Notice("untested", f"Not tested, having only one work: {some_of(untested)}.")

    def select(rows: Flags) -> list[Document]:
        return [documents[row] for row in np.flatnonzero(rows)]

    return [
        Split(
            f"fold {fold}",
            Corpus(select(folds != fold), corpus.warnings),
            select(folds == fold),
            warnings=(notice,) if untested else (),
        )
        for fold in np.unique(folds[folds != NEVER])
    ]


def _collection(
    folder: Path, recipes: list[Recipe], context: Context, closed_set: bool, answers: Source | None
) -> Iterator[Evaluation]:
    by_method = defaultdict(list)
    for split in read_collection(folder, context.reading):
        if not (split.has_truth or answers):
            raise AuthorcliError(
                f"{folder / split.id} has no ground-truth.json; add it, or give --answers."
            )
        first = None
        for recipe in recipes:
            outcome = try_split(split, recipe, context, closed_set)
            if answers:
                place = Path(answers, recipe.method) if len(recipes) > 1 else Path(answers)
                _write_answers(place / f"answers-{split.id}.json", outcome)
            if split.has_truth:
                by_method[recipe.method].append(
                    (outcome, measure(split.id, outcome, recipe.seed, first))
                )
                yield by_method[recipe.method][-1][1]
                first = first or outcome
    yield from (overall(str(folder), problems) for problems in by_method.values())


def _write_answers(path: Path, outcome: Outcome) -> None:
    rows = [
        {
            "unknown-text": each.id,
            "predicted-author": forced_choice(each, outcome.is_open) or PAN_OUTSIDER,
        }
        for each in outcome.results
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps(rows, indent=2).encode())
