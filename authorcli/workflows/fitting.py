"""From labelled texts to a calibrated model file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorcli.attribution.examples import Examples, make_examples
from authorcli.attribution.plan import Plan
from authorcli.attribution.training import train_members
from authorcli.calibration.fusion_fit import fit_fusion
from authorcli.calibration.held_out import HeldOut
from authorcli.calibration.open_set_fit import fit_open_set
from authorcli.calibration.summary import summarise, vote_shares
from authorcli.checks.passage_index import PassageIndex
from authorcli.choices import AttributionMethod, Device, Preset, TreeParser, check_choice
from authorcli.errors import AuthorcliError
from authorcli.project.model_file import Card, pack
from authorcli.reading.corpus import Corpus
from authorcli.reading.normalise import NORMALISATION_VERSION
from authorcli.records import Notice
from authorcli.settings import Settings
from authorcli.syntax.pipelines import Pipeline
from authorcli.version import VERSION
from authorcli.wording import some_of
from authorcli.workflows.context import Context
from authorcli.workflows.screening import Screened, screen


@dataclass(frozen=True)
class Recipe:
    """The user's choices for training, checked before any work is done."""

    method: AttributionMethod
    preset: Preset
    settings: Settings
    topic_blind: bool
    parser: TreeParser
    device: Device
    seed: int

    def __post_init__(self) -> None:
        check_choice("method", self.method, AttributionMethod)
        check_choice("parser", self.parser, TreeParser)
        check_choice("device", self.device, Device)
        if self.preset == "paper" and self.method in ("ensemble", "linear"):
            raise AuthorcliError(
                f"The {self.method} method has no paper preset; use syntax-cnn or delta with it."
            )
        if self.device == "cuda":
            from authorcli.attribution.syntax_cnn.training import choose_device

            choose_device(self.device)
        self.plan(has_syntax=True)

    def plan(self, has_syntax: bool) -> Plan:
        linear, network = self.settings.linear, self.settings.syntax_cnn
        epochs = min(network.max_epochs, self.settings.training.ensemble_epochs)
        # Without "constituents", so that a method that reads no trees needs none.
        match_only = linear.model_copy(update={"views": ("masked", "masked_dependencies")})
        plans = {
            "ensemble": Plan(
                linear, True, syntax_cnn=network.model_copy(update={"max_epochs": epochs})
            ),
            "syntax-cnn": Plan(match_only, False, syntax_cnn=network),
            "linear": Plan(linear, True),
            "delta": Plan(match_only, False, delta=self.settings.delta),
        }
        return plans[self.method].restricted(has_syntax, self.topic_blind)


@dataclass(frozen=True)
class Fitted:
    content: bytes
    card: Card
    warnings: tuple[Notice, ...]
    known: Screened

    def passages(self) -> PassageIndex:
        return PassageIndex.of(self.known.parses, Corpus(self.known.documents).author_numbers())


def default_method(preset: Preset) -> AttributionMethod:
    return "syntax-cnn" if preset == "paper" else "ensemble"


def fit_model(
    corpus: Corpus, language: str, pipeline: Pipeline | None, recipe: Recipe, context: Context
) -> Fitted:
    plan = recipe.plan(has_syntax=pipeline is not None)
    authors, training = corpus.authors, recipe.settings.training
    parser = context.parser(
        pipeline, recipe.parser if plan.needs_trees else None, device=recipe.device
    )
    known = screen(corpus.documents, context.parse_all(parser, corpus.documents), language, context)
    kept = Corpus(known.documents)
    if lost := sorted(set(authors) - set(kept.authors)):
        raise AuthorcliError(
            f"Every text of {some_of(lost)} is also under another author, or is not in "
            f"'{language}'; `authorcli inspect` shows which."
        )
    examples = make_examples(
        known.parses,
        kept.author_numbers(),
        [each.work for each in kept.documents],
        training.piece_words,
        training.random_folds,
        recipe.seed,
    )
    if len(np.unique(examples.probe_authors)) < 2:
        raise AuthorcliError(
            "The corpus has too little text to test a model on; give each author at least two "
            "different texts, or one of a hundred words or more."
        )
    trained = train_members(examples, plan, recipe.device, recipe.seed, context.progress)
    held_out = HeldOut(
        examples.probe_authors, examples.probe_lengths, examples.groups[examples.probe_pieces]
    )
    fusion, logits = fit_fusion(trained.held_out, held_out)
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
        documents=len(kept.documents),
        little_known=tuple(known.little_known),
        authors=tuple(authors),
        members=tuple(trained.members),
        settings=recipe.settings,
        held_out=summarise(
            logits, held_out, whole, authors, dict(zip(trained.members, shares, strict=True))
        ),
    )
    encoders = {name: encoder.state() for name, encoder in trained.encoders.items()}
    content = pack(trained.graph, card, encoders, fusion, open_set, parser.weights)
    return Fitted(
        content,
        card,
        (*corpus.warnings, *known.warnings, *_caveats(examples, authors, language, pipeline)),
        known,
    )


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
