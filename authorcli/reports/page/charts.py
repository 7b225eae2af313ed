"""The report's charts."""

from collections.abc import Mapping, Sequence

import numpy as np
from markupsafe import Markup

from authorcli.errors import shortened
from authorcli.records import Candidate, MapPoint, SharedPath, TippettPoint, Window
from authorcli.reports.page.svg import COLOURS, INK, WIDTH, Canvas, Plot, colour_of
from authorcli.reports.widgets import percent

_ROW, _NAMES = 22, 170
_BINS = 24
_SHARES = {0: "0%", 0.5: "50%", 1: "100%"}
_RATIOS = {
    sign * np.log10(ratio): f"{'1/' * (sign < 0 and ratio > 1)}{ratio:,}"
    for ratio in (1, 3, 10, 100, 1000)
    for sign in (1, -1)
}
_GRAPH_DEPTH = 4


def ranking(candidates: Sequence[Candidate], names: Sequence[str]) -> Markup:
    canvas = Canvas("The candidates' probabilities", _ROW * len(candidates) + 4)
    for row, each in enumerate(candidates):
        y, length = _ROW * row + 4, (WIDTH - _NAMES - 60) * each.probability + 1
        canvas.label(_NAMES - 8, y + 12, shortened(each.author, 24), "end")
        canvas.add(
            "rect", x=_NAMES, y=y, width=length, height=15, fill=colour_of(each.author, names)
        )
        canvas.label(_NAMES + length + 6, y + 12, percent(each.probability))
    return canvas.markup()


def leanings(ratios: Mapping[str, float]) -> Markup:
    canvas = Canvas("Each method's ratio", _ROW * (len(ratios) + 1) + 4)
    middle, reach = (WIDTH + _NAMES) / 2 - 20, max(1.0, *map(abs, ratios.values()))
    canvas.label(middle - 8, 12, "someone else", "end")
    canvas.label(middle + 8, 12, "the known author")
    for row, (name, ratio) in enumerate(ratios.items(), 1):
        y, length = _ROW * row, 160 * abs(ratio) / reach
        canvas.label(_NAMES - 8, y + 12, name.replace("_", " "), "end")
        left, side = (middle, 1) if ratio > 0 else (middle - length, -1)
        canvas.add("rect", x=left, y=y, width=length, height=15, fill=COLOURS[ratio <= 0])
        anchor = "start" if ratio > 0 else "end"
        canvas.label(middle + side * (length + 6), y + 12, f"{10 ** abs(ratio):.1f}×", anchor)
    canvas.line([(middle, 2), (middle, canvas.height)], INK)
    return canvas.markup()


def among_trials(value: float, trials: Mapping[str, Sequence[float]], is_ratio: bool) -> Markup:
    """Each kind of trial is given as equally likely values."""
    edges = np.histogram_bin_edges([value, *np.concatenate(list(trials.values()))], _BINS).tolist()
    heights = [np.histogram(each, edges)[0].tolist() for each in trials.values()]
    plot = Plot("This text among trials with known answers", edges, [0, *map(max, heights)], 210)
    plot.legend([*zip(trials, COLOURS, strict=False), ("this text", INK)])
    for counts, colour in zip(heights, COLOURS, strict=False):
        for left, right, count in zip(edges, edges[1:], counts, strict=False):
            size = {"width": plot.x(right) - plot.x(left), "height": plot.bottom - plot.y(count)}
            plot.add("rect", x=plot.x(left), y=plot.y(count), fill=colour, opacity="0.5", **size)
    plot.line([(plot.x(value), plot.top - 8), (plot.x(value), plot.bottom)], INK, stroke_width=2.5)
    caption = "Likelihood ratio" if is_ratio else "Match with the best-matching candidate"
    plot.axes(caption, _RATIOS if is_ratio else {edges[0]: "worse", edges[-2]: "better"}, {})
    return plot.markup()


def text_map(points: Sequence[MapPoint], names: Sequence[str]) -> Markup:
    ys = [each.y for each in points]
    pad = (max(ys) - min(ys)) / 20
    plot = Plot("A map of the texts", [each.x for each in points], [min(ys) - pad, max(ys)], 320)
    labels = dict.fromkeys(each.label for each in points if each.label is not None)
    plot.legend([*((each, colour_of(each, names)) for each in labels), ("questioned", INK)])
    for each in points:
        x, y = plot.x(each.x), plot.y(each.y)
        if each.label is None:
            plot.add("path", d=f"M{x:.1f},{y - 8:.1f} l8,8 -8,8 -8,-8 z", fill=INK)
        else:
            plot.add("circle", cx=x, cy=y, r=4.5, fill=colour_of(each.label, names), opacity="0.75")
    plot.axes("Nearby pieces use common words at similar rates", {}, {})
    return plot.markup()


def rolling(windows: Sequence[Window], names: Sequence[str]) -> Markup:
    end = windows[-1].last_word
    plot = Plot("Authorship along the text", [0, end], [0, 1])
    leaders = list(dict.fromkeys(each.ranking[0].author for each in windows))[: len(COLOURS)]
    plot.legend((each, colour_of(each, names)) for each in leaders)
    middles = [(each.first_word + each.last_word) / 2 for each in windows]
    for name in leaders:
        shares = [sum(c.probability for c in each.ranking if c.author == name) for each in windows]
        places = [0, *middles, end]
        plot.curve(
            zip(places, [shares[0], *shares, shares[-1]], strict=True), colour_of(name, names)
        )
    plot.axes("Word", {at: f"{at:,.0f}" for at in np.linspace(0, end * 0.96, 5).round(-1)}, _SHARES)
    return plot.markup()


def tippett(points: Sequence[TippettPoint]) -> Markup:
    plot = Plot("Tippett plot", [each.log10_lr for each in points], [0, 1], 280)
    plot.legend(zip(("same-author problems", "different-author problems"), COLOURS, strict=False))
    plot.line([(plot.x(0), plot.top), (plot.x(0), plot.bottom)], COLOURS[-1], stroke_dasharray=3)
    plot.curve(((each.log10_lr, each.same_author) for each in points), COLOURS[0])
    plot.curve(((each.log10_lr, each.different_author) for each in points), COLOURS[1])
    plot.axes("Share of problems with at least this likelihood ratio", _RATIOS, _SHARES)
    return plot.markup()


def graph(paths: Sequence[SharedPath]) -> Markup:
    """The paths as one tree from ROOT, with a row for each leaf."""
    routes = {each.steps[:depth] for each in paths for depth in range(_GRAPH_DEPTH + 1)}
    leaves = sorted(one for one in routes if not any(r[:-1] == one for r in routes if r))
    canvas, step = Canvas("The shared syntactic graph", 26 * len(leaves) + 14), WIDTH / 4.7

    def place(route: tuple[tuple[str, str], ...]) -> tuple[float, float]:
        rows = [row for row, leaf in enumerate(leaves) if leaf[: len(route)] == route]
        return 40 + step * len(route), 26 * float(np.mean(rows)) + 20

    for route in sorted(routes, key=lambda each: (-len(each), each)):
        x, y = place(route)
        if route:
            parent = place(route[:-1])
            bend = [(parent[0] + 42, parent[1]), (parent[0] + 42, y)]
            canvas.line([parent, *bend, (x, y)], COLOURS[-1])
            canvas.label(parent[0] + 45, y - 3, route[-1][0][:9], font_size=10, fill=COLOURS[0])
        canvas.add("rect", x=x - 37, y=y - 10, width=74, height=20, rx=9, fill="#fff", stroke=INK)
        canvas.label(x, y + 4, route[-1][1][:11] if route else "ROOT", "middle", font_size=11)
    return canvas.markup()
