"""Parsing a stream of texts: from a store where possible, and on many cores where that pays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial, wraps
from itertools import chain, groupby, islice, tee
from typing import ParamSpec, Protocol, TypeAlias, TypeVar

from authorcli.evidence.documents import Document
from authorcli.records import Failure
from authorcli.runtime.hashing import sha256
from authorcli.runtime.progress import Progress
from authorcli.runtime.workers import TASK_CHARACTERS, Workers, batches
from authorcli.syntax.benepar_models import BeneparModel
from authorcli.syntax.dependencies import ANNOTATION_VERSION, DependencyParser, sections
from authorcli.syntax.parse import Parse, Trees, join, trees_from_dependencies
from authorcli.syntax.pipelines import Pipeline
from authorcli.syntax.words_only import split_words

NO_PIPELINE = "words-only"
PARSE_SUFFIX = f"-v{ANNOTATION_VERSION}"
"""After a pipeline's identity, this names the maker of a stored parse."""

_Unfinished: TypeAlias = str | Parse
"""A text, or a parse that lacks its trees."""
Answer = TypeVar("Answer")
_Options = ParamSpec("_Options")

_LONG_TEXT = 10 * TASK_CHARACTERS
_LEAST_COST = 200  # In characters: what a text costs however short it is.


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
    progress: Progress = field(default_factory=Progress)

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

    def parse_each(self, documents: Sequence[Document]) -> Iterator[Parse]:
        with self.progress.task("Parsing", sum(len(each.text) for each in documents)) as advance:
            for parse in self(each.text for each in documents):
                advance(len(parse.text), "")
                yield parse

    def parse_all(self, documents: Sequence[Document]) -> list[Parse]:
        return list(self.parse_each(documents)) if documents else []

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


def answer_each(
    parser: Parser,
    answer: Callable[[Document, Parse], Answer],
    items: Iterable[Document | Failure],
    can_travel: bool,
) -> Iterator[Answer | Failure]:
    """Workers parse and answer if `answer` can be sent to them, and otherwise only parse.

    A long text is answered here too, so that all the workers can share its parsing.
    """
    can_travel = can_travel and parser.can_spread
    for is_sent, run in groupby(items, lambda item: can_travel and _cost(item) < _LONG_TEXT):
        if is_sent:
            job, tasks = partial(_answer_task, parser, answer), batches(run, _cost, TASK_CHARACTERS)
            answers = parser.workers.map(job, tasks, lambda task: sum(map(_cost, task)))
            yield from chain.from_iterable(answers)
        else:
            yield from _answer_here(parser, answer, run)


def listed(stream: Callable[_Options, Iterator[Answer]]) -> Callable[_Options, list[Answer]]:
    """The same command, which does its work at once and returns all the results."""

    @wraps(stream)
    def run(*arguments: _Options.args, **options: _Options.kwargs) -> list[Answer]:
        return list(stream(*arguments, **options))

    return run


def _answer_task(
    parser: Parser, answer: Callable[[Document, Parse], Answer], task: list[Document | Failure]
) -> list[Answer | Failure]:
    return list(_answer_here(parser, answer, task))


def _answer_here(
    parser: Parser, answer: Callable[[Document, Parse], Answer], items: Iterable[Document | Failure]
) -> Iterator[Answer | Failure]:
    stream, ahead = tee(items)
    parses = parser(each.text for each in ahead if isinstance(each, Document))
    for item in stream:
        yield item if isinstance(item, Failure) else answer(item, next(parses))


def _cost(item: Document | Failure) -> int:
    return _LEAST_COST + (len(item.text) if isinstance(item, Document) else 0)
