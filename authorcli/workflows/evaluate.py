"""`authorcli evaluate`."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from authorcli.arrays import Flags
from authorcli.atomic import write_atomically
from authorcli.attribution.examples import FOLDS
from authorcli.attribution.folds import NEVER, assign_folds
from authorcli.calibration.evaluation import Outcome, forced_choice, measure, overall
from authorcli.calibration.verification import FUSION
from authorcli.checks.copies import near_copies
from authorcli.choices import Device, Preset, TreeParser
from authorcli.errors import AuthorcliError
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
from authorcli.reading.given import Labelled, Source, name_of
from authorcli.reading.sources import require_all
from authorcli.records import Evaluation, Notice, VerificationEvaluation
from authorcli.settings import Config, Settings, read_config
from authorcli.syntax.words_only import split_words
from authorcli.wording import some_of
from authorcli.workflows.attributor import COPY, Attributor
from authorcli.workflows.context import Context, Options
from authorcli.workflows.evaluate_verification import (
    evaluate_verifiers,
    find_problems,
    score_answers,
)
from authorcli.workflows.fitting import Recipe, default_method, fit_model, work_groups
from authorcli.workflows.streams import answer_each, listed
from authorcli.workflows.verifiers import Verifier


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
        verifiers = [Verifier(each, preset, config, seed) for each in methods or [FUSION]]
        yield from evaluate_verifiers(name, *problems, verifiers, reference, answers, context)
        return
    if reference or score:
        raise AuthorcliError(
            f"--reference and --score are for verification problems, and {name} holds none."
        )
    settings = Settings.resolve(preset, config)
    recipes = [
        Recipe(each, preset, settings, topic_blind, parser, device, seed)
        for each in methods or [default_method(preset)]
    ]
    if path and is_collection(path) and not test:
        yield from _collection(path, recipes, context, closed_set, answers)
        return
    if answers:
        raise AuthorcliError(f"--answers needs a PAN collection, and {name} is none; drop it.")
    pair = (dataset, test) if test else find_pair(path) if path else None
    splits = (
        [read_pair(name, *pair, context.reading)]
        if pair
        else _cross_validation(read_corpus(dataset, context.reading))
    )
    first = None
    for recipe in recipes:
        outcome = Outcome.pooled(
            [try_split(split, recipe, context, closed_set) for split in splits]
        )
        outcome = _without_copies(outcome)
        yield measure(name, outcome, seed, against=first)
        first = first or outcome


evaluate = listed(iter_evaluate)


def try_split(
    split: Split, recipe: Recipe, context: Context, closed_set: bool = False, screened: bool = True
) -> Outcome:
    """Train on one side and answer for the other, exactly as `train` and `attribute` would.

    `screened=False` scores test texts whole, known passages and all, as published benchmarks do.
    """
    language = context.language_of(split.train.documents)
    parser = recipe.parser_for(context.pipeline_if_any(language), context)
    fitted = fit_model(split.train, language, parser, recipe, context)
    model, warnings = unpack(fitted.content, split.id), (*fitted.warnings, *split.warnings)
    attributor = Attributor(
        model, context, closed_set, index=fitted.passages() if screened else None
    )
    del fitted  # The known texts' parses are most of the memory.
    results = []
    with context.progress.task("Answering", len(split.test)) as advance:
        test = map(model.formulas.removed_from, split.test)
        for result in answer_each(parser, attributor.answer, test, can_travel=True):
            results.append(result)
            advance(1, "")
    truth = [each.author for each in split.test]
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
    folds = assign_folds(authors, work_groups(corpus, near_copies(words)), FOLDS)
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
