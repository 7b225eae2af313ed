"""Answering a stream of texts in order, with flat memory and on every worker."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from itertools import chain, groupby, tee
from typing import ParamSpec, TypeVar

from authorcli.batching import batches
from authorcli.parallel.workers import TASK_CHARACTERS
from authorcli.reading.documents import Document
from authorcli.records import Failure
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser

Answer = TypeVar("Answer")
_Options = ParamSpec("_Options")

_LONG_TEXT = 10 * TASK_CHARACTERS
_LEAST_COST = 200  # In characters: what a text costs however short it is.


def answer_each(
    parser: Parser,
    answer: Callable[[Document, Parse], Answer],
    items: Iterable[Document | Failure],
    can_travel: bool,
) -> Iterator[Answer | Failure]:
    """Workers parse and answer whole texts if `answer` can travel, and otherwise only parse.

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
    """The same workflow, which does its work at once and returns all the results."""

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
