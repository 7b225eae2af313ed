"""From labelled texts to a calibrated model file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from authorcli.arrays import Ints
from authorcli.attribution.conditions import Checkpoints, Conditions
from authorcli.attribution.examples import Examples, make_examples
from authorcli.attribution.folds import group_texts
from authorcli.attribution.methods import attribution_method
from authorcli.attribution.plan import Plan
from authorcli.attribution.training import train_members
from authorcli.calibration.fusion_fit import fit_fusion
from authorcli.calibration.held_out import HeldOut
from authorcli.calibration.open_set_fit import fit_open_set
from authorcli.calibration.summary import summarise, vote_shares
from authorcli.checks.copies import Copy
from authorcli.checks.passage_index import PassageIndex
from authorcli.choices import Device, Preset, TreeParser, check_choice
from authorcli.errors import AuthorcliError
from authorcli.project.model_file import Card, pack
from authorcli.reading.corpus import Corpus
from authorcli.reading.normalise import NORMALISATION_VERSION
from authorcli.records import Notice
from authorcli.settings import Settings
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import Pipeline
from authorcli.version import VERSION
from authorcli.wording import some_of
from authorcli.workflows.context import Context
from authorcli.workflows.screening import Screened, screen


@dataclass(frozen=True)
class Recipe:
    """The user's choices for training, checked before any work is done."""

    method: str
    preset: Preset
    settings: Settings
    topic_blind: bool
    parser: TreeParser
    device: Device
    seed: int

    def __post_init__(self) -> None:
        check_choice("parser", self.parser, TreeParser)
        check_choice("device", self.device, Device)
        if self.preset == "paper" and not attribution_method(self.method).has_paper_preset:
            raise AuthorcliError(
                f"The {self.method} method has no paper preset; use syntax-cnn or delta with it."
            )
        if self.device == "cuda":
            from authorcli.attribution.syntax_cnn.training import choose_device

            choose_device(self.device)
        self.plan(has_syntax=True)

    def plan(self, has_syntax: bool) -> Plan:
        return Plan.of(self.method, self.settings, has_syntax, self.topic_blind)

    def parser_for(self, pipeline: Pipeline | None, context: Context) -> Parser:
        trees = self.parser if self.plan(pipeline is not None).needs_trees else None
        return context.parser(pipeline, trees, device=self.device)


@dataclass(frozen=True)
class FittedModel:
    content: bytes
    card: Card
    warnings: tuple[Notice, ...]
    known: Screened

    def passages(self) -> PassageIndex:
        return PassageIndex.of(self.known.documents, self.known.parses)


def default_method(preset: Preset) -> str:
    return "syntax-cnn" if preset == "paper" else "ensemble"


def fit_model(
    corpus: Corpus,
    language: str,
    parser: Parser,
    recipe: Recipe,
    context: Context,
    checkpoints: Checkpoints | None = None,
) -> FittedModel:
    pipeline, authors, training = parser.pipeline, corpus.authors, recipe.settings.training
    known = screen(corpus.documents, partial(context.parse_all, parser), language, context)
    kept = Corpus(known.documents)
    if lost := sorted(set(authors) - set(kept.authors)):
        raise AuthorcliError(
            f"Every text of {some_of(lost)} is also under another author, or is not in "
            f"'{language}'; `authorcli inspect` shows which."
        )
    examples = make_examples(
        known.parses,
        kept.author_numbers(),
        work_groups(kept, known.copies),
        training.piece_words,
        training.random_folds,
        recipe.seed,
    )
    if len(np.unique(examples.probe_authors)) < 2:
        raise AuthorcliError(
            "The corpus has too little text to test a model on; give each author at least two "
            "different texts, or one of a hundred words or more."
        )
    conditions = Conditions(
        recipe.seed,
        recipe.device,
        context.workers.cores,
        context.progress,
        checkpoints or Checkpoints(),
    )
    trained = train_members(examples, recipe.plan(has_syntax=pipeline is not None), conditions)
    held_out = HeldOut(
        examples.probe_authors, examples.probe_lengths, examples.groups[examples.probe_pieces]
    )
    # The optimiser's matrices are tiny, and more threads would only wait for each other.
    with threadpool_limits(1):
        fusion, logits = fit_fusion(trained.held_out, held_out, trained.precisions)
    open_set = fit_open_set(trained.match.insiders.held_out, trained.match.outsiders, held_out)
    whole = examples.whole_probes
    shares = vote_shares(fusion, trained.held_out, held_out, whole)
    card = Card(
        authorcli=VERSION,
        method=recipe.method,
        preset=recipe.preset,
        topic_blind=recipe.topic_blind,
        seed=recipe.seed,
        language=language,
        pipeline=parser.identity,
        trees=parser.tree_source if parser.with_trees else None,
        normalisation=NORMALISATION_VERSION,
        corpus_sha256=corpus.sha256,
        keep_typography=context.keep_typography,
        documents=sum(len(each.parts) or 1 for each in kept.documents),
        little_known=tuple(known.little_known),
        authors=tuple(authors),
        members=tuple(trained.members),
        settings=recipe.settings,
        held_out=summarise(
            logits, held_out, whole, authors, dict(zip(trained.members, shares, strict=True))
        ),
    )
    encoders = {name: encoder.state() for name, encoder in trained.encoders.items()}
    content = pack(trained.graph, card, encoders, fusion, open_set, known.formulas, parser.weights)
    return FittedModel(
        content,
        card,
        (*corpus.warnings, *known.warnings, *_caveats(examples, authors, language, pipeline)),
        known,
    )


def work_groups(corpus: Corpus, copies: Sequence[Copy]) -> Ints:
    texts, works = zip(*((each.text, each.work) for each in corpus.documents), strict=True)
    return group_texts(texts, corpus.author_numbers(), works, copies)


def _caveats(
    examples: Examples, authors: Sequence[str], language: str, pipeline: Pipeline | None
) -> list[Notice]:
    caveats = []
    if not pipeline:
        message = f"There is no pipeline for '{language}', so the model reads no syntax."
        caveats.append(Notice("no-pipeline", message))
    if single := [authors[number] for number in examples.undivided_authors]:
        message = (
            f"Only one work (or near-copies of one) is known for {some_of(single)}, so subject "
            "cannot be told from style there, and the held-out figures flatter the model."
        )
        caveats.append(Notice("single-work", message))
    return caveats
