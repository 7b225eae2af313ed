"""Learning from labelled problems: their writers, and a refinement of the LR system's ratios."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np

from authorcli.evidence.pan import Problem
from authorcli.inference.verification.lr_system import Refinement
from authorcli.inference.verification.metrics import cllr, summary_of
from authorcli.inference.verification.reference import FEWEST_WRITERS, MOST_WRITERS, WriterTexts
from authorcli.inference.verification.weighing import Populations
from authorcli.runtime.arrays import Flags, Floats
from authorcli.style.checks.case import KnownTexts
from authorcli.style.profiles import FEWEST_WORDS, WINDOW_WORDS
from authorcli.syntax.parse import Parse

_FOLDS = 5


class LabelledPair(NamedTuple):
    known: Parse
    unknown: Parse
    same: bool
    writers: frozenset[int]
    """The writers whose texts are in this pair, and who are left out of its population."""


def pairs_and_writers(
    problems: Sequence[Problem], truth: Mapping[str, bool], parses: Mapping[str, Parse]
) -> tuple[list[LabelledPair], dict[str, Parse]]:
    """Texts that the problems show to share an author are one writer.

    A repeated problem is no new evidence, so it counts once.
    """
    links: nx.Graph[str] = nx.Graph()
    links.add_nodes_from(parses)
    for each in problems:
        nx.add_star(links, [one.text for one in (*each.known, *[each.unknown] * truth[each.id])])
    groups = sorted(map(sorted, nx.connected_components(links)), key=lambda g: -sum(map(len, g)))
    writers: dict[str, Parse] = {}
    numbers: dict[str, int] = {}
    for group in groups[:MOST_WRITERS]:
        if len(own := WriterTexts.of([[parses[text] for text in group]]).parse) >= WINDOW_WORDS:
            numbers |= dict.fromkeys(group, len(writers))
            writers[f"writer {len(writers) + 1} of the problems"] = own
    pairs = []
    for (known, unknown), same in {
        (frozenset(one.text for one in each.known), each.unknown.text): truth[each.id]
        for each in problems
    }.items():
        case = KnownTexts([parses[text] for text in known]).against(parses[unknown])
        own_writers = frozenset(numbers[text] for text in (*known, unknown) if text in numbers)
        if case.known and case.unknown and min(len(case.known), len(case.unknown)) >= FEWEST_WORDS:
            pairs.append(LabelledPair(case.known, case.unknown, same, own_writers))
    return [each for each in pairs if len(writers) - len(each.writers) >= FEWEST_WRITERS], writers


def refinement_of(
    pairs: Sequence[LabelledPair], populations: Populations, spreads: tuple[float, float]
) -> Refinement:
    """Its error rates come from lines that were fitted without the problem that they answer."""
    count, ratios = len(populations.reference.writers), []
    # Neighbouring problems share a population, as long as it keeps most of the writers.
    for run in _runs(pairs, min(count // _FOLDS, count - FEWEST_WRITERS)):
        comparer = populations.without(frozenset().union(*(each.writers for each in run)))
        ratios += [comparer.ratio(comparer.measures(each.known, each.unknown)) for each in run]
    same, folds = np.array([each.same for each in pairs]), np.zeros(len(pairs), int)
    folds[np.argsort(same, kind="stable")] = np.arange(len(pairs)) % _FOLDS
    unbounded, held_out = np.array([each.unbounded for each in ratios]), np.zeros(len(pairs))
    for rows in (folds == each for each in range(_FOLDS)):
        slope, offset = best_line(unbounded[~rows], same[~rows], spreads)
        held_out[rows] = unbounded[rows] * slope + offset
    bounded = held_out.clip(*np.transpose([each.bounds for each in ratios]))
    slope, offset = best_line(unbounded, same, spreads)
    return Refinement(slope=slope, offset=offset, trials=summary_of(same, bounded, count, 1))


def best_line(log10_lrs: Floats, same: Flags, spreads: tuple[float, float]) -> tuple[float, float]:
    """The likeliest slope and offset, under a normal prior that they change nothing."""
    from scipy.optimize import minimize

    evidence = 2 * min(same.sum(), (~same).sum()) * math.log(2)

    def cost(line: Floats) -> float:
        prior = np.sum((line / spreads) ** 2) / 2
        return float(evidence * cllr(same, np.exp(line[0]) * log10_lrs + line[1]) + prior)

    log_slope, offset = minimize(cost, np.zeros(2)).x
    return math.exp(log_slope), float(offset)


def _runs(pairs: Sequence[LabelledPair], most_writers: int) -> list[list[LabelledPair]]:
    runs: list[list[LabelledPair]] = []
    for pair in pairs:
        if runs and len(pair.writers.union(*(each.writers for each in runs[-1]))) <= most_writers:
            runs[-1].append(pair)
        else:
            runs.append([pair])
    return runs
