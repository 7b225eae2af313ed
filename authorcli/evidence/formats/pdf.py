"""PDF files, whose columns and paragraphs have to be read off the positions of their lines."""

import re
from collections import Counter
from itertools import chain, groupby, pairwise
from statistics import median, quantiles

from authorcli.errors import AuthorcliError
from authorcli.evidence.files import Extract
from authorcli.evidence.formats.confined import confined
from authorcli.evidence.formats.packages import encrypted
from authorcli.evidence.formats.pdf_lines import Line, Page, pages_of
from authorcli.evidence.normalise import SENTENCE_END
from authorcli.evidence.pages import running_lines

_PARAGRAPH_GAP = 1.2
_SAME_COLUMN = 60
_HEADING_WIDTH = 0.6
_PROSE_WORDS = 3
"""In a column's usual line. A table's cells have fewer, and are read across."""
_UNMAPPED_SHARE = 0.1
"""Of a page's glyphs. Bullets and the symbols of formulas are fewer than this."""
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-\n([^\W\d_]+)")


def read_pdf(name: str, content: bytes) -> Extract:
    pages = [_in_reading_order(each.lines) for each in _readable_pages(name, content)]
    from_top = [sorted(page, key=lambda line: -line.bottom) for page in pages]
    running = running_lines([[line.text for line in page] for page in from_top])
    gone = [{page[at] for at in places} for page, places in zip(from_top, running, strict=True)]
    lines = [
        each for page, out in zip(pages, gone, strict=True) for each in page if each not in out
    ]
    heads = " ".join(line.text for line in chain(*gone))
    return Extract(_unbroken(_paragraphs(lines))).noting("page headers", heads)


def _readable_pages(name: str, content: bytes) -> list[Page]:
    try:
        stored = confined(pages_of, name, content)
    except ValueError as error:
        raise encrypted(name) if re.search("password|security", str(error)) else error from None
    pages = [Page([Line(*each) for each in lines], *facts) for lines, *facts in stored]
    if not any(each.lines for each in pages):
        raise AuthorcliError(
            f"{name} has no text, as is usual for a scan; run OCR on it, and check the result."
        )
    for number, page in enumerate(pages, 1):
        if page.unmapped > _UNMAPPED_SHARE * sum(len(each.text) for each in page.lines):
            raise AuthorcliError(
                f"{name} has a font that does not say which letters it draws; run OCR on it, or "
                "get the original document."
            )
        if page.is_picture:
            raise AuthorcliError(
                f"{name} has pages that are only pictures, from page {number}; run OCR on it, "
                "or remove them."
            )
    return pages


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """Column by column, if the page has columns; else as drawn."""
    starts = Counter(round(each.left) for each in lines)
    for gutter in sorted(at - 1 for at, count in starts.items() if count > 1):
        left = [each for each in lines if each.right < gutter]
        right = [each for each in lines if each.left >= gutter]
        if 2 * (len(left) + len(right)) > len(lines) and _are_columns(left, right):
            break
    else:
        return lines
    ordered = []
    from_top = sorted(lines, key=lambda each: -each.bottom)
    # A heading that runs across both columns divides the page into bands.
    for _, group in groupby(from_top, lambda each: each.left < gutter <= each.right):
        band = list(group)
        ordered += [each for each in band if each.left < gutter]
        ordered += _in_reading_order([each for each in band if each.left >= gutter])
    return ordered


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if min(len(left), len(right)) < 2:
        return False
    levels = [[each.bottom for each in side] for side in (left, right)]
    lengths = [median(len(each.text.split()) for each in side) for side in (left, right)]
    return max(map(min, levels)) < min(map(max, levels)) and min(lengths) >= _PROSE_WORDS


def _paragraphs(lines: list[Line]) -> str:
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
        is_same_line = abs(drop) < 0.5 and lower.left > upper.right
        parts += [" " if is_same_line else "\n\n" if ends else "\n", lower.text]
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
