"""The options that every workflow shares, and the language and parser that they lead to."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from authorcli.batching import batches
from authorcli.choices import TreeParser
from authorcli.errors import AuthorcliError
from authorcli.progress import Progress
from authorcli.project.directory import Project
from authorcli.reading.documents import Document
from authorcli.reading.language import (
    UNDETERMINED,
    detect,
    is_detectable,
    language_code,
    main_language,
)
from authorcli.reading.sources import Source
from authorcli.records import Failure, Notice
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.download import PINS
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import Pipeline, find_pipeline

WINDOW_CHARACTERS = 4_000_000


class Options(TypedDict, total=False):
    """Keyword arguments of every workflow; each is the command-line option of the same name."""

    project: Source | None
    language: str | None
    pipeline: Source | None
    jobs: int | None
    offline: bool
    progress: Progress


@dataclass(frozen=True)
class Context:
    project: Source | None = None
    language: str | None = None
    pipeline: Source | None = None
    jobs: int | None = None
    offline: bool = False
    progress: Progress = field(default_factory=Progress)

    @property
    def directory(self) -> Project:
        return Project.locate(self.project)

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
    ) -> Parser:
        """`trees` may be a model's own parser weights. The built-in parser is for English only."""
        weights = trees if isinstance(trees, bytes) else None
        if trees == "builtin" and pipeline and pipeline.language == "en":
            weights = shipped_parser()
        store = self.directory.parse_cache()
        return Parser(pipeline, bool(trees), weights, tokenized, store, self.jobs)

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
