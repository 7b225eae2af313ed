"""`authorcli verify`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

from authorcli.choices import Preset, VerificationMethod
from authorcli.reading.documents import Document
from authorcli.reading.pan import Problem, read_problems
from authorcli.reading.sources import Source, read_batch, read_texts
from authorcli.records import Failure, Verification
from authorcli.settings import Config
from authorcli.workflows.context import Context, Options, parse_stream
from authorcli.workflows.judge import Judge


def verify(
    known: Source,
    unknown: Source | Iterable[Source],
    *,
    method: VerificationMethod = "isg",
    preset: Preset = "default",
    config: Config = None,
    **options: Unpack[Options],
) -> Iterator[Verification | Failure]:
    """Weigh the evidence that the known texts' author wrote each unknown text."""
    context = Context(**options)
    known_texts, unknown_texts = read_texts(known), read_batch(unknown)
    judge = Judge(context.language_of(known_texts), method, preset, config, context)
    known_parses = context.parse_all(judge.parser, known_texts)
    for item in parse_stream(judge.parser, unknown_texts):
        yield item if isinstance(item, Failure) else judge.answer(item[0].id, known_parses, *item)


def verify_pan(
    folder: Source,
    *,
    method: VerificationMethod = "isg",
    preset: Preset = "default",
    config: Config = None,
    **options: Unpack[Options],
) -> Iterator[Verification | Failure]:
    """Answer every problem of a PAN folder, each on its own."""
    context, items = Context(**options), read_problems(folder)
    documents = documents_of([item for item in items if isinstance(item, Problem)])
    if not documents:
        yield from (item for item in items if isinstance(item, Failure))
        return
    judge = Judge(context.language_of(documents), method, preset, config, context)
    parses = {each.text: each for each in context.parse_all(judge.parser, documents)}
    for item in items:
        if isinstance(item, Failure):
            yield item
        else:
            known = [parses[each.text] for each in item.known]
            yield judge.answer(item.id, known, item.unknown, parses[item.unknown.text])


def documents_of(problems: Sequence[Problem]) -> list[Document]:
    """The distinct texts: PAN's problems share many."""
    return list(
        {each.text: each for one in problems for each in (*one.known, one.unknown)}.values()
    )
