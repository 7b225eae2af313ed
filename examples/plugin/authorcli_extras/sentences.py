"""A command: how long each text's sentences are."""

from dataclasses import dataclass
from typing import Annotated

from typer import Argument

from authorcli import ReadingInvocation


@dataclass(frozen=True)
class SentenceLengths:
    id: str
    sentences: int
    mean_tokens: float


def command(
    run: ReadingInvocation,
    paths: Annotated[list[str], Argument(metavar="TEXTS...", help="Files, folders or tables.")],
) -> None:
    """Count each text's sentences.

    Example: authorcli sentences doc.txt
    """
    from authorcli import Failure, as_paths, parse

    for each in parse(as_paths(paths), parser=None, **run.options):
        if isinstance(each, Failure):
            run.output.show(each, columns=3)
        else:
            count = len(each.parse.sentence_starts)
            run.output.show(SentenceLengths(each.document.id, count, len(each.parse) / count))
