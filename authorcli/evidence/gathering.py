"""Joining short messages into texts that are long enough to show a style."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from authorcli.evidence.documents import Document, joined

SHORT_WORDS = 25
"""Fewer words than this get no verdict alone, so such texts are only ever judged together."""
_TEXTS_PER_WRITER = 10
"""Training holds a writer's texts out in tenths."""
_LONGEST_WORDS = 1000


def gathered(documents: Sequence[Document]) -> list[Document]:
    """Each writer's short texts in their order, about ten texts to a writer.

    A day or a thread is never divided, so that it is held out whole.
    """
    works: dict[str, dict[str | int, list[Document]]] = defaultdict(dict)
    for number, each in enumerate(documents):
        works[each.author or each.id].setdefault(each.work or number, []).append(each)
    joins: dict[int, Document | None] = {}
    for own in works.values():
        sized = ((work, sum(each.word_count for each in work)) for work in own.values())
        short = [(work, words) for work, words in sized if words < SHORT_WORDS * len(work)]
        enough = min(sum(words for _, words in short) // _TEXTS_PER_WRITER, _LONGEST_WORDS)
        runs, size = [list[Document]()], 0
        for work, words in short:
            if size >= max(enough, SHORT_WORDS):
                runs, size = [*runs, []], 0
            runs[-1] += work
            size += words
        for run in filter(None, runs):
            joins |= dict.fromkeys(map(id, run))
            joins[id(run[0])] = replace(joined(run), work=run[0].work)
    return [new for each in documents if (new := joins.get(id(each), each))]
