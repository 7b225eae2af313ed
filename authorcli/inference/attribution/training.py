"""From labelled texts to a calibrated model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from authorcli.errors import AuthorcliError, check_choice, some_of
from authorcli.evidence.corpus import Corpus
from authorcli.evidence.documents import Reading
from authorcli.evidence.normalise import NORMALISATION_VERSION
from authorcli.inference.attribution.fusion import Fusion
from authorcli.inference.attribution.fusion_fit import fit_fusion
from authorcli.inference.attribution.held_out import HeldOut, held_out_results, vote_shares
from authorcli.inference.attribution.open_set import OpenSet
from authorcli.inference.attribution.open_set_fit import fit_open_set
from authorcli.inference.attribution.system import Card
from authorcli.methods.attributors import attribution_method
from authorcli.methods.ensemble import EnsembleSettings, Trained, train_members
from authorcli.methods.examples import Examples, group_texts, make_examples
from authorcli.methods.members import Checkpoints, TrainingEnvironment
from authorcli.records import Notice
from authorcli.runtime.arrays import Ints
from authorcli.runtime.choices import Device, Preset, TreeParser
from authorcli.runtime.version import VERSION
from authorcli.settings import Settings
from authorcli.style.checks.odd_texts import Copy
from authorcli.style.checks.screening import Screened, screen
from authorcli.style.checks.set_aside import PassageIndex
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import Pipeline


@dataclass(frozen=True)
class TrainingChoices:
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
            from authorcli.methods.syntax_cnn.training import choose_device

            choose_device(self.device)
        self.ensemble(has_syntax=True)

    def ensemble(self, has_syntax: bool) -> EnsembleSettings:
        return EnsembleSettings.of(self.method, self.settings, has_syntax, self.topic_blind)

    def trees(self, has_syntax: bool) -> TreeParser | None:
        return self.parser if self.ensemble(has_syntax).needs_trees else None


@dataclass(frozen=True)
class FittedModel:
    trained: Trained
    card: Card
    fusion: Fusion
    open_set: OpenSet
    constituency_weights: bytes | None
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
    choices: TrainingChoices,
    reading: Reading,
    checkpoints: Checkpoints | None = None,
) -> FittedModel:
    pipeline, authors, training = parser.pipeline, corpus.authors, choices.settings.training
    known = screen(corpus.documents, parser.parse_all, language, reading)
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
        choices.seed,
    )
    if len(np.unique(examples.probe_authors)) < 2:
        raise AuthorcliError(
            "The corpus has too little text to test a model on; give each author at least two "
            "different texts, or one of a hundred words or more."
        )
    environment = TrainingEnvironment(
        choices.seed,
        choices.device,
        parser.workers.cores,
        parser.progress,
        checkpoints or Checkpoints(),
    )
    trained = train_members(
        examples, choices.ensemble(has_syntax=pipeline is not None), environment
    )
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
        method=choices.method,
        preset=choices.preset,
        topic_blind=choices.topic_blind,
        seed=choices.seed,
        language=language,
        pipeline=parser.identity,
        trees=parser.tree_source if parser.with_trees else None,
        normalisation=NORMALISATION_VERSION,
        corpus_sha256=corpus.sha256,
        keep_typography=reading.keep_typography,
        documents=sum(len(each.parts) or 1 for each in kept.documents),
        little_known=tuple(known.little_known),
        authors=tuple(authors),
        members=tuple(trained.members),
        settings=choices.settings,
        held_out=held_out_results(
            logits, held_out, whole, authors, dict(zip(trained.members, shares, strict=True))
        ),
    )
    warnings = (*corpus.warnings, *known.warnings, *_caveats(examples, authors, language, pipeline))
    return FittedModel(trained, card, fusion, open_set, parser.weights, warnings, known)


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
