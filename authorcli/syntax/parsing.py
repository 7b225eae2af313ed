"""Parsing many texts: from a cache where possible, and on several cores where that pays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Protocol

from authorcli.batching import batches
from authorcli.hashing import sha256
from authorcli.syntax.benepar_models import BeneparModel
from authorcli.syntax.dependencies import ANNOTATION_VERSION, DependencyParser
from authorcli.syntax.parse import Parse, Trees
from authorcli.syntax.pipelines import Pipeline
from authorcli.syntax.trees import trees_from_dependencies
from authorcli.syntax.words_only import split_words

NO_PIPELINE = "words-only"
_TASK_CHARACTERS = 100_000
_WORTH_A_WORKER = 200_000  # Characters that take longer to parse than a worker takes to start.


class ParseStore(Protocol):
    """Keeps each layer of analysis by its maker's name and the text. A lost entry is `None`."""

    def holds(self, maker: str, text: str) -> bool: ...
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
    jobs: int | None = None
    """`None` means every core."""

    @property
    def identity(self) -> str:
        return self.pipeline.identity if self.pipeline else NO_PIPELINE

    @property
    def weights(self) -> bytes | None:
        """What a model must carry in order to get the same trees again."""
        return self.constituency if isinstance(self.constituency, bytes) else None

    @cached_property
    def tree_source(self) -> str:
        if isinstance(self.constituency, BeneparModel):
            return self.constituency.identity
        return f"builtin-{sha256(self.weights)[:8]}" if self.weights else "dependencies"

    def __call__(self, texts: Sequence[str]) -> Iterator[Parse]:
        """Parse normalised texts, in order. Tasks are the same whatever the number of jobs."""
        if not self.pipeline:
            return map(split_words, texts)
        tasks = list(batches(texts, len, _TASK_CHARACTERS))
        maker = self._tree_maker if self.constituency else self._parse_maker
        new = sum(len(text) for text in texts if not (self.store and self.store.holds(maker, text)))
        useful_workers = min(len(tasks), new // _WORTH_A_WORKER)
        # benepar uses every core, or the GPU, from one process.
        if useful_workers < 2 or self.jobs == 1 or isinstance(self.constituency, BeneparModel):
            return chain.from_iterable(map(self._run, tasks))
        from joblib import Parallel, cpu_count, delayed

        parallel = Parallel(min(useful_workers, self.jobs or cpu_count()), return_as="generator")
        return chain.from_iterable(parallel(map(delayed(self._run), tasks)))

    @property
    def _parse_maker(self) -> str:
        return f"{self.identity}-v{ANNOTATION_VERSION}" + "-tokenized" * self.tokenized

    @property
    def _tree_maker(self) -> str:
        return f"{self._parse_maker}+{self.tree_source}"

    def _run(self, texts: list[str]) -> list[Parse]:
        store, maker = self.store, self._parse_maker
        stored = (store.load_parse(maker, text) for text in set(texts)) if store else ()
        parses = {parse.text: parse for parse in stored if parse is not None}
        if new := [text for text in dict.fromkeys(texts) if text not in parses]:
            assert self.pipeline
            for parse in _dependency_parser(self.pipeline)(new, self.tokenized):
                parses[parse.text] = parse
                if store:
                    store.save_parse(maker, parse)
        if self.with_trees:
            parses = {text: replace(each, trees=self._trees(each)) for text, each in parses.items()}
        return [parses[text] for text in texts]

    def _trees(self, parse: Parse) -> Trees:
        if not self.constituency:
            return trees_from_dependencies(parse)
        trees = self.store.load_trees(self._tree_maker, parse.text) if self.store else None
        if trees is None:
            trees = _constituency_parser(self.constituency)(parse)
            if self.store:
                self.store.save_trees(self._tree_maker, parse.text, trees)
        return trees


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
