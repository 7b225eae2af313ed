"""Learning from labelled problems: their writers, and a refinement of the LR system's ratios."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np

from authorcli.evidence.pan import Problem
from authorcli.inference.verification.lr_system import Refinement
from authorcli.inference.verification.measures import EVIDENCE
from authorcli.inference.verification.metrics import cllr, summary_of
from authorcli.inference.verification.network import column_of
from authorcli.inference.verification.reference import FEWEST_WRITERS, MOST_WRITERS, WriterTexts
from authorcli.inference.verification.weighing import Populations
from authorcli.runtime.arrays import Flags, Floats
from authorcli.style.checks.case import KnownTexts
from authorcli.style.profiles import FEWEST_WORDS, WINDOW_WORDS
from authorcli.syntax.parse import Parse

_FOLDS = 5
# The prior's standard deviations, chosen by cross-validation on PAN15's training problems.
_SLOPE_SPREAD, _OFFSET_SPREAD, _WEIGHT_SPREAD = 0.4, 0.5, 0.3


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


def refinement_of(pairs: Sequence[LabelledPair], populations: Populations) -> Refinement:
    """Its error rates come from fits that had not seen the problem that they answer."""
    count, cases, ratios = len(populations.reference.writers), [], []
    # Neighbouring problems share a population, as long as it keeps most of the writers.
    for run in _runs(pairs, min(count // _FOLDS, count - FEWEST_WRITERS)):
        comparer = populations.without(frozenset().union(*(each.writers for each in run)))
        for pair in run:
            cases.append(comparer.measures(pair.known, pair.unknown))
            ratios.append(comparer.ratio(cases[-1]))
    names = sorted({column_of(each) for each in cases[0] if each.partition(".")[0] in EVIDENCE})
    scores = comparer.system.standardised(cases, names)
    centres = scores.mean(axis=0)
    terms = np.c_[[each.unbounded for each in ratios], np.ones(len(pairs)), scores - centres]
    same, held_out = np.array([each.same for each in pairs]), np.zeros(len(pairs))
    folds = np.argsort(np.argsort(same, kind="stable")) % _FOLDS
    for rows in (folds == each for each in range(_FOLDS)):
        held_out[rows] = terms[rows] @ best_line(terms[~rows], same[~rows])
    bounded = held_out.clip(*np.transpose([each.bounds for each in ratios]))
    slope, offset, *weights = best_line(terms, same).tolist()
    return Refinement(
        slope=slope,
        offset=offset - float(centres @ weights),
        weights=dict(zip(names, weights, strict=True)),
        trials=summary_of(same, bounded, count, 1),
    )


def best_line(terms: Floats, same: Flags) -> Floats:
    """The likeliest weights for the log10 ratio, a constant and the scores, under a normal prior
    that the ratio needs no change. Only the constant's can be negative."""
    from scipy.optimize import minimize

    evidence = 2 * min(same.sum(), (~same).sum()) * math.log(2)
    unchanged = np.eye(terms.shape[1])[0]
    spreads = np.r_[_SLOPE_SPREAD, _OFFSET_SPREAD, np.full(terms.shape[1] - 2, _WEIGHT_SPREAD)]

    def cost(line: Floats) -> float:
        prior = np.sum(((line - unchanged) / spreads) ** 2) / 2
        return float(evidence * cllr(same, terms @ line) + prior)

    bounds = [(None if place == 1 else 0, None) for place in range(terms.shape[1])]
    line: Floats = minimize(cost, unchanged, bounds=bounds).x
    return line


def _runs(pairs: Sequence[LabelledPair], most_writers: int) -> list[list[LabelledPair]]:
    runs: list[list[LabelledPair]] = []
    for pair in pairs:
        if runs and len(pair.writers.union(*(each.writers for each in runs[-1]))) <= most_writers:
            runs[-1].append(pair)
        else:
            runs.append([pair])
    return runs
