"""Labelled PAN problems as pairs to score, and as the writers behind them."""

from collections.abc import Sequence

import networkx as nx

from authorcli.calibration.population import LabelledPair, Oeuvre
from authorcli.errors import AuthorcliError
from authorcli.reading.documents import DEFAULT_READING, Reading
from authorcli.reading.given import Source
from authorcli.reading.pan import Problem, read_problems, read_truth, truth_file
from authorcli.reading.sources import require_all
from authorcli.syntax.parse import Parse
from authorcli.verification.case import KnownTexts
from authorcli.verification.windows import WINDOW_WORDS
from authorcli.wording import some_of
from authorcli.workflows.writers import MOST_WRITERS


def labelled_problems(
    cases: Source, reading: Reading = DEFAULT_READING
) -> tuple[list[Problem], dict[str, bool]]:
    problems: list[Problem] = require_all(read_problems(cases, reading))
    truth = read_truth(cases)
    if unanswered := [each.id for each in problems if each.id not in truth]:
        raise AuthorcliError(
            f"{truth_file(cases)} has no answer for {some_of(unanswered)}; add one for each."
        )
    return problems, truth


def pairs_and_writers(
    problems: Sequence[Problem], truth: dict[str, bool], parses: dict[str, Parse]
) -> tuple[list[LabelledPair], list[Oeuvre]]:
    """Texts that the problems show to share an author are one writer.

    A repeated problem is no new evidence, and would loosen the bounds, so it counts once.
    """
    links: nx.Graph[str] = nx.Graph()
    links.add_nodes_from(parses)
    for each in problems:
        nx.add_star(links, [one.text for one in (*each.known, *[each.unknown] * truth[each.id])])
    groups = sorted(map(sorted, nx.connected_components(links)), key=lambda g: -sum(map(len, g)))
    oeuvres: list[Oeuvre] = []
    numbers: dict[str, int] = {}
    for group in groups[:MOST_WRITERS]:
        if len((oeuvre := Oeuvre.of([[parses[text]] for text in group])).parse) >= WINDOW_WORDS:
            numbers |= dict.fromkeys(group, len(oeuvres))
            oeuvres.append(oeuvre)
    pairs = []
    for (known, unknown), same in {
        (frozenset(one.text for one in each.known), each.unknown.text): truth[each.id]
        for each in problems
    }.items():
        case = KnownTexts([parses[text] for text in known]).against(parses[unknown])
        if case.known and case.unknown and min(len(case.known), len(case.unknown)) >= WINDOW_WORDS:
            writers = frozenset(numbers[text] for text in (*known, unknown) if text in numbers)
            pairs.append(LabelledPair(case.known, case.unknown, same, writers))
    return pairs, oeuvres
