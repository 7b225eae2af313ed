"""The options that every workflow shares, and the language and parser that they lead to."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TypedDict

from authorcli.choices import Device, TreeParser
from authorcli.errors import AuthorcliError
from authorcli.parallel.workers import Workers
from authorcli.progress import Progress
from authorcli.project.directory import Project
from authorcli.project.parse_cache import ParseCache
from authorcli.reading.documents import Document, Reading
from authorcli.reading.given import Source
from authorcli.reading.language import (
    UNDETERMINED,
    detect,
    is_detectable,
    language_code,
    main_language,
)
from authorcli.records import Notice
from authorcli.syntax.benepar_models import BeneparModel, find_benepar
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.dependencies import NO_SPACY
from authorcli.syntax.download import PINS
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import PARSE_SUFFIX, Parser
from authorcli.syntax.pipelines import Pipeline, find_pipeline


class Options(TypedDict, total=False):
    """Keyword arguments of every workflow; each is the command-line option of the same name."""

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
        def skip(path: Path | str, reason: str) -> None:
            self.progress.announce(f"Not read, being {reason}: {path}")

        return Reading(
            self.keep_typography,
            self.keep_edition,
            False,
            self.text_column,
            self.author_column,
            skip,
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

    def foreign_text(self, document: Document, language: str) -> Notice | None:
        """A warning if the document is not in the language that it will be compared in."""
        if language == UNDETERMINED:
            return None
        found = self.language_of([document]) if self.language else detect(document.text, [language])
        if found == language:
            return None
        message = f"The text is in '{found}', but the known texts are in '{language}'."
        return Notice("other-language", message)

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
        return Parser(pipeline, bool(trees), constituency, tokenized, store, self.workers)

    def parse_each(self, parser: Parser, documents: Sequence[Document]) -> Iterator[Parse]:
        with self.progress.task("Parsing", sum(len(each.text) for each in documents)) as advance:
            for parse in parser(each.text for each in documents):
                advance(len(parse.text), "")
                yield parse

    def parse_all(self, parser: Parser, documents: Sequence[Document]) -> list[Parse]:
        return list(self.parse_each(parser, documents)) if documents else []

    def _stored_pipeline(self, language: str, identity: str | None) -> Pipeline:
        """The one whose parses the project gained last."""
        for maker in ParseCache(self.directory.parses).makers():
            own = maker.removesuffix(PARSE_SUFFIX)
            if own != maker and own.startswith(f"{language}_") and identity in (None, own):
                return Pipeline(None, language, own)
        raise AuthorcliError(NO_SPACY)
