"""Running heads, feet and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence

from authorcli.evidence.normalise import SENTENCE_END

_EDGE_LINES = 2
_LONGEST_HEAD = 120
_SHARE_OF_PAGES = 0.4  # Left and right pages may differ.
_PAGE_NUMBER = re.compile(r"\W*(page |p\. ?)?\d{1,4}( ?(of|/) ?\d{1,4})?\W*", re.IGNORECASE)


def running_lines(pages: Sequence[Sequence[str]]) -> list[set[int]]:
    """For each page, the places of the lines at its edges that recur, numbers aside."""
    edges = [
        {
            at: " ".join(re.sub(r"\d+", "0", page[at]).split())
            for at in {*range(len(page))[:_EDGE_LINES], *range(len(page))[-_EDGE_LINES:]}
            if len(page[at].strip()) <= _LONGEST_HEAD
        }
        for page in pages
    ]
    spread = Counter(line for edge in edges for line in set(edge.values()))
    needed = max(2, _SHARE_OF_PAGES * len(pages))
    return [
        {
            at
            for at, line in edge.items()
            if spread[line] >= needed or (at in (0, len(page) - 1) and _PAGE_NUMBER.fullmatch(line))
        }
        for edge, page in zip(edges, pages, strict=True)
    ]


def without_running_lines(text: str) -> str:
    """For plain text whose pages end in form feeds."""
    if "\f" not in text:
        return text
    pages = [page.split("\n") for page in text.split("\f")]
    filled = [[at for at, line in enumerate(page) if line.strip()] for page in pages]
    running = running_lines(
        [[page[at] for at in rows] for page, rows in zip(pages, filled, strict=True)]
    )
    if not any(running):
        return text
    parts = []
    for page, rows, places in zip(pages, filled, running, strict=True):
        gone = {rows[at] for at in places}
        if body := "\n".join(line for at, line in enumerate(page) if at not in gone).strip():
            parts += [body, "\n\n" if SENTENCE_END.search(body[-10:]) else "\n"]
    return "".join(parts)
