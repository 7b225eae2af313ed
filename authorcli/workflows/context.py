"""The options that every workflow shares, and the language and parser that they lead to."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from authorcli.batching import batches
from authorcli.choices import Device, TreeParser
from authorcli.errors import AuthorcliError
from authorcli.progress import Progress
from authorcli.project.directory import Project
from authorcli.reading.documents import Document, Reading
from authorcli.reading.language import (
    UNDETERMINED,
    detect,
    is_detectable,
    language_code,
    main_language,
)
from authorcli.reading.sources import Source
from authorcli.records import Failure, Notice
from authorcli.syntax.benepar_models import DEFAULT_MODEL, PREFIX, BeneparModel, find_benepar
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.download import PINS
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import Pipeline, find_pipeline

WINDOW_CHARACTERS = 4_000_000


class Options(TypedDict, total=False):
    """Keyword arguments of every workflow; each is the command-line option of the same name."""

    project: Source | Project | None
    language: str | None
    pipeline: Source | None
    parser_model: Source | None
    jobs: int | None
    offline: bool
    keep_typography: bool
    progress: Progress


@dataclass(frozen=True)
class Context:
    project: Source | Project | None = None
    language: str | None = None
    pipeline: Source | None = None
    parser_model: Source | None = None
    jobs: int | None = None
    offline: bool = False
    keep_typography: bool = False
    progress: Progress = field(default_factory=Progress)

    @property
    def directory(self) -> Project:
        return Project.locate(self.project)

    @property
    def reading(self) -> Reading:
        def skip(path: Path) -> None:
            self.progress.announce(f"Not read, being hidden or a backup: {path}")

        return Reading(self.keep_typography, skip=skip)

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
        return Parser(pipeline, bool(trees), constituency, tokenized, store, self.jobs)

    def parser_of_model(
        self, pipeline: Pipeline | None, trees: str | None, weights: bytes | None, device: Device
    ) -> Parser:
        """The very parser that a model was trained with. It has only a hash of benepar's."""
        if not (trees and trees.startswith(PREFIX)):
            if self.parser_model:
                raise AuthorcliError("The model was not trained with benepar; drop --parser-model.")
            return self.parser(pipeline, weights or ("dependencies" if trees else None))
        remedy = f"name the weights that it was trained with ({trees}) with --parser-model"
        try:
            parser = self.parser(pipeline, "benepar", device=device)
        except AuthorcliError as error:
            raise AuthorcliError(f"{error} The model needs benepar; {remedy}.") from error
        if parser.tree_source != trees:
            raise AuthorcliError(
                f"{self.parser_model or DEFAULT_MODEL} is not the model's parser; {remedy}."
            )
        return parser

    def parse_all(self, parser: Parser, documents: Sequence[Document]) -> list[Parse]:
        parses = []
        with self.progress.task("Parsing", sum(len(each.text) for each in documents)) as advance:
            for parse in parser([each.text for each in documents]):
                parses.append(parse)
                advance(len(parse.text), "")
        return parses


def parse_stream(
    parser: Parser, items: Iterable[Document | Failure]
) -> Iterator[tuple[Document, Parse] | Failure]:
    """Parse a window of the stream at a time, so that memory stays flat."""
    for window in batches(items, _size, WINDOW_CHARACTERS):
        parses = parser([each.text for each in window if isinstance(each, Document)])
        for item in window:
            yield item if isinstance(item, Failure) else (item, next(parses))


def _size(item: Document | Failure) -> int:
    return len(item.text if isinstance(item, Document) else item.error)
