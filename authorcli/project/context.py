"""The options that every command shares, and the language and parser that they lead to."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document, Reading
from authorcli.evidence.files import Source
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.language import UNDETERMINED, is_detectable, language_code, main_language
from authorcli.evidence.sources import Texts, read_batch
from authorcli.evidence.writers import Names, pooled, read_by_writer, written_by
from authorcli.inference.attribution.system import Model
from authorcli.project.directory import Project
from authorcli.project.parse_cache import ParseCache
from authorcli.records import Failure
from authorcli.runtime.choices import Device, TreeParser
from authorcli.runtime.progress import Progress
from authorcli.runtime.workers import Workers
from authorcli.syntax.benepar_models import DEFAULT_MODEL, PREFIX, BeneparModel, find_benepar
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.dependencies import NO_SPACY
from authorcli.syntax.parsing import NO_PIPELINE, PARSE_SUFFIX, Parser
from authorcli.syntax.pipelines import PINS, Pipeline, find_pipeline

if TYPE_CHECKING:
    from authorcli.inference.attribution.training import TrainingChoices
    from authorcli.inference.verification.choice import VerifierChoice
    from authorcli.inference.verification.fusion import FusedMethods
    from authorcli.settings import Settings


class Options(TypedDict, total=False):
    """Keyword arguments of every command; each is the command-line option of the same name."""

    project: Source | Project | None
    language: str | None
    pipeline: Source | None
    parser_model: Source | None
    jobs: int | None
    scheduler: str | None
    allow_unencrypted: bool
    offline: bool
    keep_typography: bool
    text_column: str | None
    author_column: str | None
    progress: Progress


@dataclass(frozen=True)
class Context:
    project: Source | Project | None = None
    language: str | None = None
    pipeline: Source | None = None
    parser_model: Source | None = None
    jobs: int | None = None
    scheduler: str | None = None
    allow_unencrypted: bool = False
    offline: bool = False
    keep_typography: bool = False
    keep_edition: bool = False
    text_column: str | None = None
    author_column: str | None = None
    progress: Progress = field(default_factory=Progress)
    workers: Workers = field(init=False)

    def __post_init__(self) -> None:
        workers = Workers(self.jobs, self.scheduler, self.allow_unencrypted)
        object.__setattr__(self, "workers", workers)

    @property
    def directory(self) -> Project:
        return Project.locate(self.project)

    @property
    def reading(self) -> Reading:
        return Reading(
            keep_typography=self.keep_typography,
            keep_edition=self.keep_edition,
            text_column=self.text_column,
            author_column=self.author_column,
            skip=partial(_announce_skipped, self.progress),
            language=self.language_of([]) if self.language else None,
        )

    def questioned(
        self, texts: Texts, author: Names, pool: bool
    ) -> Callable[[Formulas], Iterator[Document | Failure]]:
        """Starts to read at once, so that a mistyped path is reported before any other work.

        The function that it returns gives the texts without the known texts' repeated blocks.
        """
        if pool:
            return partial(pooled, read_by_writer(texts, self.reading, author))
        items = (
            read_batch(texts, self.reading, lambda each, how: written_by(each, author, how))
            if author
            else read_batch(texts, self.reading)
        )
        return lambda formulas: (
            each if isinstance(each, Failure) else formulas.removed_from(each) for each in items
        )

    def language_of(self, documents: Sequence[Document]) -> str:
        if not self.language:
            return main_language([each.text for each in documents], PINS)
        code = language_code(self.language)
        if not (code in PINS or code == UNDETERMINED or self.pipeline or is_detectable(code)):
            raise AuthorcliError(
                f"'{self.language}' is not a known language; give --language an ISO 639 code "
                f"such as en or es, or {UNDETERMINED} for a language that has none."
            )
        return code

    def find_pipeline(self, language: str, identity: str | None = None) -> Pipeline:
        if not find_spec("spacy"):
            return self._stored_pipeline(language, identity)
        named = os.fspath(self.pipeline) if self.pipeline else None
        return find_pipeline(
            language, named=named, identity=identity, offline=self.offline, progress=self.progress
        )

    def pipeline_if_any(self, language: str) -> Pipeline | None:
        return self.find_pipeline(language) if language in PINS or self.pipeline else None

    def parser(
        self,
        pipeline: Pipeline | None,
        trees: TreeParser | bytes | None = None,
        tokenized: bool = False,
        device: Device = "auto",
    ) -> Parser:
        """`trees` may be a model's own parser weights. The built-in parser is for English only."""
        constituency: bytes | BeneparModel | None = trees if isinstance(trees, bytes) else None
        if self.parser_model and trees not in ("benepar", None):
            raise AuthorcliError("--parser-model names benepar's weights; add --parser benepar.")
        if trees == "builtin" and pipeline and pipeline.language == "en":
            constituency = shipped_parser()
        elif trees == "benepar" and pipeline:
            named = os.fspath(self.parser_model) if self.parser_model else None
            constituency = find_benepar(
                named, pipeline.language, device, self.offline, self.progress
            )
        store = self.directory.parse_cache()
        return Parser(
            pipeline, bool(trees), constituency, tokenized, store, self.workers, self.progress
        )

    def training_parser(self, choices: "TrainingChoices", pipeline: Pipeline | None) -> Parser:
        return self.parser(pipeline, choices.trees(pipeline is not None), device=choices.device)

    def verification(
        self, choice: "VerifierChoice", settings: "Settings", language: str
    ) -> tuple["FusedMethods", Parser]:
        """Without a pipeline, a fusion drops the members that need syntax. A lone method fails."""
        methods = choice.methods(settings, language)
        needs_syntax = methods.member(methods.method).needs_syntax
        pipeline = (self.find_pipeline if needs_syntax else self.pipeline_if_any)(language)
        needs_trees = any(each.needs_trees for each in methods.views.values())
        parser = self.parser(pipeline, "builtin" if needs_trees else None)
        return choice.methods(settings, language, pipeline is not None), parser

    def _stored_pipeline(self, language: str, identity: str | None) -> Pipeline:
        """Without spaCy: the pipeline that made the project's newest stored parses."""
        for maker in ParseCache(self.directory.parses).makers():
            own = maker.removesuffix(PARSE_SUFFIX)
            if own != maker and own.startswith(f"{language}_") and identity in (None, own):
                return Pipeline(None, language, own)
        raise AuthorcliError(NO_SPACY)


def _announce_skipped(progress: Progress, path: Path | str, reason: str) -> None:
    progress.announce(f"Not read, being {reason}: {path}")


def model_parser(model: Model, context: Context, device: Device) -> Parser:
    """The parser that a model was trained with. Of benepar's weights it holds only a hash."""
    card, trees = model.card, model.card.trees
    has_syntax = card.pipeline != NO_PIPELINE
    pipeline = context.find_pipeline(card.language, card.pipeline) if has_syntax else None
    if not (trees and trees.startswith(PREFIX)):
        if context.parser_model:
            raise AuthorcliError("The model was not trained with benepar; drop --parser-model.")
        return context.parser(
            pipeline, model.constituency_weights or ("dependencies" if trees else None)
        )
    remedy = f"name the weights that it was trained with ({trees}) with --parser-model"
    try:
        parser = context.parser(pipeline, "benepar", device=device)
    except AuthorcliError as error:
        raise AuthorcliError(f"{error} The model needs benepar; {remedy}.") from error
    if parser.tree_source != trees:
        raise AuthorcliError(
            f"{context.parser_model or DEFAULT_MODEL} is not the model's parser; {remedy}."
        )
    return parser
