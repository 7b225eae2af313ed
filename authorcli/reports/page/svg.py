"""A small SVG canvas. ElementTree does the escaping, so labels stay text."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from markupsafe import Markup

from authorcli.errors import shortened
from authorcli.reports.escaping import printable

WIDTH = 640
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#777777")
"""Told apart under common colour blindness. The last is for all the rest."""
INK = "#222222"
_MARGIN, _ROW = 48, 18
_CHARACTER_WIDTH = 6.6


def colour_of(name: str | None, names: Sequence[str]) -> str:
    return COLOURS[min(names.index(name), len(COLOURS) - 1) if name in names else -1]


class Canvas:
    def __init__(self, title: str, height: float) -> None:
        self.height = height
        self._root = Element(
            "svg", {"viewBox": f"0 0 {WIDTH} {height:.0f}", "role": "img", "aria-label": title}
        )

    def add(self, tag: str, **attributes: object) -> Element:
        spelled = {
            name.replace("_", "-"): f"{each:.1f}" if isinstance(each, float) else str(each)
            for name, each in attributes.items()
        }
        return SubElement(self._root, tag, spelled)

    def label(self, x: float, y: float, words: str, anchor: str = "start", **style: object) -> None:
        element = self.add("text", x=x, y=y, text_anchor=anchor, **style)
        element.text = printable(words)

    def line(self, points: Iterable[tuple[float, float]], colour: str, **style: object) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self.add("polyline", points=path, fill="none", stroke=colour, **style)

    def legend(self, entries: Iterable[tuple[str, str]]) -> None:
        x, y = float(_MARGIN), 12.0
        for name, colour in entries:
            words = shortened(name, 40)
            if x + _CHARACTER_WIDTH * len(words) > WIDTH:
                x, y = _MARGIN, y + _ROW
            self.add("rect", x=x, y=y - 9, width=10, height=10, fill=colour)
            self.label(x + 14, y, words)
            x += _CHARACTER_WIDTH * len(words) + 30

    def markup(self) -> Markup:
        return Markup(tostring(self._root, encoding="unicode"))


class Plot(Canvas):
    """With axes, below two rows for a legend."""

    def __init__(self, title: str, xs: Sequence[float], ys: Sequence[float], height: int = 250):
        super().__init__(title, height)
        self._xs, self._ys = ((min(each), max(max(each), min(each) + 1e-6)) for each in (xs, ys))
        self.top, self.bottom = 2.6 * _ROW, height - 2.2 * _ROW
        corner = (_MARGIN, self.bottom)
        self.line([(_MARGIN, self.top), corner, (WIDTH - _ROW, self.bottom)], COLOURS[-1])

    def x(self, value: float) -> float:
        return float(np.interp(value, self._xs, (_MARGIN + 6, WIDTH - _ROW - 6)))

    def y(self, value: float) -> float:
        return float(np.interp(value, self._ys, (self.bottom, self.top)))

    def curve(self, points: Iterable[tuple[float, float]], colour: str) -> None:
        self.line(((self.x(x), self.y(y)) for x, y in points), colour, stroke_width=2)

    def axes(self, caption: str, across: dict[float, str], up: dict[float, str]) -> None:
        self.label(WIDTH / 2, self.height - 4, caption, "middle")
        for value, words in across.items():
            if self._xs[0] <= value <= self._xs[1]:
                self.line([(self.x(value), self.bottom), (self.x(value), self.bottom + 4)], INK)
                self.label(self.x(value), self.bottom + 16, words, "middle")
        for value, words in up.items():
            self.label(_MARGIN - 5, self.y(value) + 4, words, "end")
