"""The lines of text on a PDF file's pages, and where they lie, from PDFium."""

import ctypes
import math
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

_LINE_ENDS = {"\r": "", "\n": "", "\x02": "-", "\ufffe": "-"}
"""PDFium has codes of its own for a hyphen that ends a line."""
_GUTTER = 1.0
"""In line heights: a wider gap than justifying makes between words."""
_ACCENTS = dict(
    zip(
        "`´^ˆ~˜¨¸ˇ˘˙˚˛˝¯",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0308\u0327\u030c\u0306\u0307\u030a\u0328\u030b\u0304",
        strict=True,
    )
)
_FULL_PAGE = 0.8


class Line(NamedTuple):
    """Measured along its own writing, so that a turned page is like any other."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


class Page(NamedTuple):
    lines: list[Line]
    unmapped: int
    """How many of its glyphs the font names no character for."""
    is_picture: bool


def pages_of(content: bytes) -> list[Page]:
    import pypdfium2 as pdfium

    pages = []
    for page in pdfium.PdfDocument(content):
        text = page.get_textpage()
        lines = [each for run in _runs(text) for each in _lines(run) if each.text]
        unmapped = sum(
            pdfium.raw.FPDFText_HasUnicodeMapError(text.raw, at) == 1
            for at in range(text.count_chars())
        )
        pictures = () if lines else page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
        heights = (top - bottom for _, bottom, _, top in (each.get_bounds() for each in pictures))
        pages.append(
            Page(lines, unmapped, max(heights, default=0) > _FULL_PAGE * page.get_height())
        )
        page.close()
    return pages


def _runs(text: Any) -> Iterator[list[Line]]:
    """The glyphs of each line as PDFium sees it, each as a `Line` of one character."""
    from pypdfium2 import raw

    glyphs: list[Line] = []
    box, x, y, handle = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double(), text.raw
    for at in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(handle, at))
        if written := _LINE_ENDS.get(character, character):
            if not glyphs:
                angle = max(raw.FPDFText_GetCharAngle(handle, at), 0)
                cos, sin = math.cos(angle), math.sin(angle)
            raw.FPDFText_GetLooseCharBox(handle, at, box)
            raw.FPDFText_GetCharOrigin(handle, at, x, y)
            ends = box.left * cos - box.bottom * sin, box.right * cos - box.top * sin
            height = abs((box.right - box.left) * sin) + abs((box.top - box.bottom) * cos)
            glyphs.append(
                Line(written, min(ends), max(ends), x.value * sin + y.value * cos, height)
            )
        if character in _LINE_ENDS:
            yield glyphs
            glyphs = []
    yield glyphs


def _lines(glyphs: list[Line]) -> Iterator[Line]:
    """Text on one level is several lines where it crosses from column to column."""
    texts, inked = list[str](), list[Line]()
    for glyph in _with_accents(glyphs):
        if not glyph.text.isspace():
            if inked and glyph.left - inked[-1].right > _GUTTER * max(glyph.height, 1):
                yield _line(texts, inked)
                texts, inked = [], []
            inked.append(glyph)
        texts.append(glyph.text)
    if inked:
        yield _line(texts, inked)


def _line(texts: list[str], inked: list[Line]) -> Line:
    # Characters beyond the basic plane may arrive as pairs of surrogates.
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
    left, right = min(each.left for each in inked), max(each.right for each in inked)
    middle = inked[len(inked) // 2]
    return Line(text, left, right, middle.bottom, max(middle.height, 1))


def _with_accents(glyphs: list[Line]) -> list[Line]:
    """Older TeX draws an accent as a glyph of its own, before or after the letter under it."""
    for at, accent in enumerate(glyphs):
        if mark := _ACCENTS.get(accent.text):
            middle = (accent.left + accent.right) / 2
            for near in range(max(at - 2, 0), min(at + 3, len(glyphs))):
                letter = glyphs[near]
                is_letter = letter.text.isalpha() and letter.text not in _ACCENTS
                if is_letter and letter.left < middle < letter.right:
                    accented = unicodedata.normalize("NFC", letter.text.replace("ı", "i") + mark)
                    glyphs[near], glyphs[at] = letter._replace(text=accented), Line("", 0, 0, 0, 0)
                    break
    return [each for each in glyphs if each.text]
