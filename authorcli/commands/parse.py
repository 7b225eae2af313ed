"""`authorcli parse`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Unpack

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document
from authorcli.evidence.sources import Texts, read_batch
from authorcli.project.context import Context, Options
from authorcli.records import Failure
from authorcli.runtime.choices import Device, TreeParser
from authorcli.settings import Settings
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import answer_each

if TYPE_CHECKING:
    import networkx as nx

    from authorcli.methods.isg.graph import Node


class Parsed(NamedTuple):
    language: str
    document: Document
    parse: Parse


def parse(
    texts: Texts,
    *,
    parser: TreeParser | None = "builtin",
    tokenized: bool = False,
    device: Device = "auto",
    **options: Unpack[Options],
) -> Iterator[Parsed | Failure]:
    """Parse each text in its own language. `parser=None` skips the trees."""
    context = Context(**options)
    if context.language:
        # A named language without a pipeline is one error, not one per text.
        context.find_pipeline(context.language_of([]))
    items = read_batch(texts, replace(context.reading, tokenized=tokenized, keep_edition=True))

    def language_of(item: Document | Failure) -> str | None:
        return None if isinstance(item, Failure) else context.language_of([item])

    for language, run in groupby(items, language_of):
        if not language:
            yield from (item for item in run if isinstance(item, Failure))
            continue
        try:
            pipeline = context.find_pipeline(language)
        except AuthorcliError as error:
            yield from (Failure(item.id, f"{item.id}: {error}") for item in run)
            continue
        analyser = context.parser(pipeline, parser, tokenized, device)
        yield from answer_each(analyser, partial(Parsed, language), run, can_travel=False)


def integrated_graph(texts: list[Parsed], settings: Settings) -> "nx.MultiDiGraph[Node]":
    """One graph of all the texts, as `verify` makes of an author's known texts."""
    from authorcli.methods.isg.verifier import IsgVerifier

    verifier = IsgVerifier(settings.isg, texts[0].language)
    return verifier.graph(join([each.parse for each in texts]))
