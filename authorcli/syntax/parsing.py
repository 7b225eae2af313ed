"""Parsing a stream of texts: from a store where possible, and on many cores where that pays."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice, tee
from typing import Protocol, TypeAlias

from authorcli.batching import batches
from authorcli.hashing import sha256
from authorcli.parallel.workers import TASK_CHARACTERS, Workers
from authorcli.syntax.benepar_models import BeneparModel
from authorcli.syntax.dependencies import ANNOTATION_VERSION, DependencyParser
from authorcli.syntax.parse import Parse, Trees, join
from authorcli.syntax.pipelines import Pipeline
from authorcli.syntax.segments import sections
from authorcli.syntax.trees import trees_from_dependencies
from authorcli.syntax.words_only import split_words

NO_PIPELINE = "words-only"
PARSE_SUFFIX = f"-v{ANNOTATION_VERSION}"
"""After a pipeline's identity, this names the maker of a stored parse."""

_Unfinished: TypeAlias = str | Parse
"""A text, or a parse that lacks its trees."""


class ParseStore(Protocol):
    """Keeps each layer of analysis by its maker's name and the text. A lost entry is `None`."""

    def load_parse(self, maker: str, text: str) -> Parse | None: ...
    def save_parse(self, maker: str, parse: Parse) -> None: ...
    def load_trees(self, maker: str, text: str) -> Trees | None: ...
    def save_trees(self, maker: str, text: str, trees: Trees) -> None: ...


@dataclass(frozen=True)
class Parser:
    pipeline: Pipeline | None
    """Without one, texts are only split into words."""
    with_trees: bool = False
    constituency: bytes | BeneparModel | None = field(default=None, repr=False)
    """The built-in parser's weights, or benepar's. Else trees are read off the dependencies."""
    tokenized: bool = False
    store: ParseStore | None = None
    workers: Workers = field(default_factory=Workers)

    @property
    def identity(self) -> str:
        return self.pipeline.identity if self.pipeline else NO_PIPELINE

    @property
    def weights(self) -> bytes | None:
        """What a model must carry in order to get the same trees again."""
        return self.constituency if isinstance(self.constituency, bytes) else None

    @property
    def can_spread(self) -> bool:
        """benepar uses every core, or the GPU, from one process."""
        return not isinstance(self.constituency, BeneparModel)

    @cached_property
    def tree_source(self) -> str:
        if isinstance(self.constituency, BeneparModel):
            return self.constituency.identity
        return f"builtin-{sha256(self.weights)[:8]}" if self.weights else "dependencies"

    def __call__(self, texts: Iterable[str]) -> Iterator[Parse]:
        """Parse normalised texts, in order. Tasks are the same whatever the number of workers."""
        if not self.pipeline:
            yield from map(split_words, texts)
            return
        wholes, ahead = tee((text, sections(text, self.tokenized)) for text in texts)
        parses = self._parse_sections(text[each] for text, spans in ahead for each in spans)
        for text, spans in wholes:
            parse = join(list(islice(parses, len(spans))), text, [each.start for each in spans])
            needs_trees = self.with_trees and not self.constituency
            yield replace(parse, trees=trees_from_dependencies(parse)) if needs_trees else parse

    def has_stored(self, texts: Iterable[str]) -> bool:
        parts = (text[each] for text in texts for each in sections(text, self.tokenized))
        return not (self.pipeline and any(self._lacks(self._stored(each)) for each in parts))

    def _parse_sections(self, texts: Iterable[str]) -> Iterator[Parse]:
        groups, ahead = tee(
            (batch, {text: self._stored(text) for text in dict.fromkeys(batch)})
            for batch in batches(texts, len, TASK_CHARACTERS)
        )
        tasks = ([each for each in held.values() if self._lacks(each)] for _, held in ahead)
        workers = self.workers if self.can_spread else Workers(1)
        finished = workers.map(self._finish, tasks, _characters)
        for (batch, held), parses in zip(groups, finished, strict=True):
            for parse in parses:
                self._save(parse, is_new=isinstance(held[parse.text], str))
            whole = {each.text: each for each in (*held.values(), *parses) if type(each) is Parse}
            yield from map(whole.__getitem__, batch)

    def _finish(self, task: list[_Unfinished]) -> list[Parse]:
        parses = [each for each in task if isinstance(each, Parse)]
        if texts := [each for each in task if isinstance(each, str)]:
            assert self.pipeline
            parses += _dependency_parser(self.pipeline)(texts, self.tokenized)
        if not (self.constituency and parses):
            return parses
        trees_of = _constituency_parser(self.constituency)
        return [replace(each, trees=trees_of(each)) for each in parses]

    def _lacks(self, held: _Unfinished) -> bool:
        return isinstance(held, str) or bool(self.constituency and not held.trees)

    def _stored(self, text: str) -> _Unfinished:
        if not self.store or (parse := self.store.load_parse(self._parse_maker, text)) is None:
            return text
        if not self.constituency:
            return parse
        return replace(parse, trees=self.store.load_trees(self._tree_maker, text))

    def _save(self, parse: Parse, is_new: bool) -> None:
        if self.store and is_new:
            self.store.save_parse(self._parse_maker, parse)
        if self.store and parse.trees:
            self.store.save_trees(self._tree_maker, parse.text, parse.trees)

    @property
    def _parse_maker(self) -> str:
        return self.identity + PARSE_SUFFIX + "-tokenized" * self.tokenized

    @property
    def _tree_maker(self) -> str:
        return f"{self._parse_maker}+{self.tree_source}"


def _characters(task: list[_Unfinished]) -> int:
    return sum(len(each if isinstance(each, str) else each.text) for each in task)


@lru_cache(maxsize=4)
def _dependency_parser(pipeline: Pipeline) -> DependencyParser:
    return DependencyParser(pipeline)


@lru_cache(maxsize=2)
def _constituency_parser(model: bytes | BeneparModel) -> Callable[[Parse], Trees]:
    if isinstance(model, BeneparModel):
        from authorcli.syntax.benepar_parser import BeneparParser

        return BeneparParser(model)
    from authorcli.syntax.constituency import ConstituencyParser

    return ConstituencyParser(model)
