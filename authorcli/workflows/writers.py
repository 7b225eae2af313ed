"""Choosing and parsing as much of other writers' text as a calibration needs."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from authorcli.calibration.population import Oeuvre, Reference
from authorcli.calibration.trials import MIN_WRITERS
from authorcli.checks.formulas import Formulas
from authorcli.errors import AuthorcliError
from authorcli.reading.documents import Document
from authorcli.reading.gathering import gathered
from authorcli.reading.given import Source
from authorcli.syntax.parsing import Parser
from authorcli.verification.windows import WINDOW_WORDS, WindowReader
from authorcli.workflows.context import Context

MOST_WRITERS = 100
MOST_CHARACTERS = 56_000
"""Of each writer: enough for the longest trials."""


def parse_writers(
    documents: Sequence[Document], parser: Parser, context: Context, budget: int = MOST_CHARACTERS
) -> list[Oeuvre]:
    """A text with no author is taken for a writer's only work."""
    by_author: dict[str, dict[str, list[Document]]] = defaultdict(lambda: defaultdict(list))
    documents = gathered(Formulas.of(documents).removed_from_all(documents))
    # A text that is listed twice would be a different-author trial of one author.
    for each in {each.text: each for each in documents}.values():
        by_author[each.author or each.id][each.work or each.id].append(each)
    authors = sorted(by_author)
    random.Random(0).shuffle(authors)
    authors.sort(key=lambda name: -min(sum(map(_size, by_author[name].values())), budget))
    chosen = [_both_ends(list(by_author[name].values()), budget) for name in authors[:MOST_WRITERS]]
    parses = iter(context.parse_all(parser, [*chain(*chain(*chosen))]))
    oeuvres = [Oeuvre.of([[next(parses) for _ in work] for work in works]) for works in chosen]
    return [each for each in oeuvres if len(each.parse) >= WINDOW_WORDS]


def read_reference(
    name: Source, oeuvres: Sequence[Oeuvre], reader: WindowReader, context: Context
) -> Reference:
    if len(oeuvres) < MIN_WRITERS:
        raise AuthorcliError(
            f"{name} has {len(oeuvres)} writers with at least {WINDOW_WORDS} words; "
            f"give at least {MIN_WRITERS}, and 30 or more if you can."
        )
    with context.progress.task("Reading the reference", len(oeuvres)) as advance:
        return Reference.of(oeuvres, reader, lambda: advance(1, ""))


def sizes_within(name: Source, reference: Reference, sizes: tuple[int, int]) -> tuple[int, int]:
    if not (reachable := reference.reachable(sizes)):
        raise AuthorcliError(
            f"{name} has too few writers with {2 * WINDOW_WORDS} words or more; add text."
        )
    return reachable


def _size(work: list[Document]) -> int:
    return sum(len(each.text) for each in work)


def _both_ends(works: list[list[Document]], budget: int) -> list[list[Document]]:
    """The first and last works, which are the least likely to share a period or a subject."""
    share = budget // min(len(works), 2)
    ends: tuple[list[list[Document]], ...] = [], []
    for taken, order in zip(ends, (1, -1), strict=True):
        spent = 0
        for work in works[::order][: len(works) - len(ends[0]) if order < 0 else -1]:
            if spent < share:
                taken.append(_at_most(work, share))
                spent += _size(taken[-1])
    return ends[0] + ends[1][::-1]


def _at_most(work: list[Document], characters: int) -> list[Document]:
    """From a long text, the middle: it is clear of title pages."""
    kept: list[Document] = []
    for each in work:
        if _size(kept) < characters:
            start = max(len(each.text) - characters, 0) // 2
            start = each.text.rfind(" ", 0, start) + 1
            stop = each.text.find(" ", start + characters)
            kept.append(replace(each, text=each.text[start : stop if stop > 0 else None].strip()))
    return kept
