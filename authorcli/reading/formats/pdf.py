"""PDF files, whose paragraphs have to be read off the positions of their lines."""

import io
import logging
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import quantiles
from typing import Any, NamedTuple

from authorcli.errors import AuthorcliError
from authorcli.reading.extract import Extract
from authorcli.reading.formats.pdf_streams import unpacking_within_limit
from authorcli.reading.pages import SENTENCE_END, running_lines
from authorcli.records import Removal

_PARAGRAPH_GAP = 1.2
_SAME_COLUMN = 60
_HEADING_WIDTH = 0.6
_UNMAPPED = re.compile(r"\(cid:\d+\)")
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-\n([^\W\d_]+)")


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


def read_pdf(name: str, content: bytes) -> Extract:
    with unpacking_within_limit(name):
        pages, scanned = _pages(name, content)
    if not any(pages):
        raise AuthorcliError(
            f"{name} has no text, as is usual for a scan; run OCR on it, and check the result."
        )
    if any(_UNMAPPED.search(line.text) for line in chain(*pages)):
        raise AuthorcliError(
            f"{name} has a font that does not say which letters it draws; run OCR on it, or get "
            "the original document."
        )
    if scanned:
        raise AuthorcliError(
            f"{name} has pages that are only pictures, from page {scanned[0]}; run OCR on it, "
            "or remove them."
        )
    from_top = [sorted(page, key=lambda line: -line.bottom) for page in pages]
    running = running_lines([[line.text for line in page] for page in from_top])
    gone = [{page[at] for at in places} for page, places in zip(from_top, running, strict=True)]
    lines = [
        each for page, out in zip(pages, gone, strict=True) for each in page if each not in out
    ]
    words = sum(len(line.text.split()) for line in chain(*gone))
    return Extract(_unbroken(_paragraphs(lines)), (Removal("page headers", words),) * bool(words))


def _pages(name: str, content: bytes) -> tuple[list[list[_Line]], list[int]]:
    """Each page's lines in reading order, and the numbers of the pages that are only pictures."""
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LAParams, LTImage, LTTextLine
    from pdfminer.pdfdocument import PDFEncryptionError

    def leaves(item: Any) -> Iterator[Any]:
        is_leaf = isinstance(item, LTTextLine) or not hasattr(item, "__iter__")
        yield from [item] if is_leaf else chain.from_iterable(map(leaves, item))

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    pages, scanned = [], []
    try:
        # The wide margin keeps a justified line in one piece.
        for page in extract_pages(
            io.BytesIO(content), laparams=LAParams(char_margin=4, all_texts=True)
        ):
            items = list(leaves(page))
            pages.append(
                [
                    _Line(each.get_text().strip(), each.x0, each.x1, each.y0, each.height)
                    for each in items
                    if isinstance(each, LTTextLine) and each.get_text().strip()
                ]
            )
            pictures = (each for each in items if isinstance(each, LTImage))
            if not pages[-1] and any(each.height > page.height * 0.8 for each in pictures):
                scanned.append(len(pages))
    except PDFEncryptionError as error:
        raise AuthorcliError(f"{name} is encrypted; save a copy without its password.") from error
    return pages, scanned


def _paragraphs(lines: list[_Line]) -> str:
    """A paragraph ends at extra space, or where the next word would have fitted on the line."""
    drops = [(upper.bottom - lower.bottom) / lower.height for upper, lower in pairwise(lines)]
    steps = [each for each in drops if each > 0.5]
    usual = quantiles(steps, n=5, method="inclusive")[0] if len(steps) > 1 else 1.2
    margins: dict[int, float] = {}
    for each in lines:
        margins[round(each.left)] = max(each.right, margins.get(round(each.left), 0))
    parts = [each.text for each in lines[:1]]
    for (upper, lower), drop in zip(pairwise(lines), drops, strict=True):
        margin = max(at for left, at in margins.items() if abs(left - upper.left) < _SAME_COLUMN)
        word = (lower.right - lower.left) * (len(lower.text.split()[0]) + 2) / len(lower.text)
        is_heading = upper.right - upper.left < _HEADING_WIDTH * (margin - upper.left)
        is_short = upper.right + word < margin and (is_heading or SENTENCE_END.search(upper.text))
        is_indented = drop > 0.5 and lower.left - upper.left > lower.height
        ends = (
            drop > _PARAGRAPH_GAP * usual
            or is_short
            or (is_indented and SENTENCE_END.search(upper.text))
        )
        parts += ["\n\n" if ends else "\n", lower.text]
    return "".join(parts)


def _unbroken(text: str) -> str:
    """Undo the typesetter's hyphens, in a document that shows that it has them."""
    spelled = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", text).lower()))
    breaks = [(first.lower(), second.lower()) for first, second in _BROKEN_WORD.findall(text)]
    if not any(first + second in spelled for first, second in breaks):
        return text

    def mended(broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2].lower()
        is_compound = f"{first}-{second}" in spelled or {first, second} <= spelled
        keep = first + second not in spelled and (is_compound or not broken[2].islower())
        return broken[0] if keep else broken[1] + broken[2]

    return _BROKEN_WORD.sub(mended, text)
