"""The LR system's bounds and error rates, from trials that its network had not seen."""

import math
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import TypeAlias, get_args

import numpy as np

from authorcli.inference.verification.fusion import (
    ALL_MEMBERS,
    ANY_OTHER,
    SOME_MEMBERS,
    WITHOUT_SYNTAX,
)
from authorcli.inference.verification.lr_system import (
    LRSystem,
    Situation,
    SystemCard,
    Validation,
    pair_length,
    situations,
)
from authorcli.inference.verification.measures import KNOWN_WORDS, QUESTIONED_WORDS
from authorcli.inference.verification.metrics import summary_of
from authorcli.inference.verification.network import Network
from authorcli.runtime.arrays import Array, Flags, Floats
from recipes.case_table import MEMBERS, Cases, with_fewer_members
from recipes.circles import FAMILIES, FAMILY_OF, TRAINING_CIRCLES
from recipes.data import remembered
from recipes.network_training import fit_network
from recipes.training_cases import ACROSS_KINDS, cases_of, hard_cases_of

_ByMembers: TypeAlias = dict[str, tuple[Validation, ...]]
_LENGTH_CLASSES = 4
_WELL_COVERED = 0.9
"""Few cases are longer than this share of them on both sides at once, so texts are cut there."""
_FEWEST_WRITERS = 30
"""Fewer give no error rate worth printing: even a flawless run leaves 10% possible."""


@cache
def training_cases() -> Cases:
    return _as_table(len(TRAINING_CIRCLES))


@remembered
def _as_table(circles: int) -> Cases:
    return Cases.of(
        [
            case
            for name in TRAINING_CIRCLES[:circles]
            for case in cases_of(name) + hard_cases_of(name)
        ]
    )


def network_without(circles: Collection[str]) -> Network:
    return _network_without(sum(1 << n for n, c in enumerate(TRAINING_CIRCLES) if c in circles))


@remembered
def _network_without(bits: int) -> Network:
    cases, left_out = training_cases(), [c for n, c in enumerate(TRAINING_CIRCLES) if bits >> n & 1]
    return fit_network(cases.take(~np.isin(cases.circle, left_out)))


def system_without(circles: Collection[str] = ()) -> LRSystem:
    """Neither its network, nor its bounds, nor its error rates owe anything to these circles."""
    cases = training_cases()
    is_kept = ~np.isin(cases.circle, [*circles]) & (cases.same != ACROSS_KINDS)
    lengths = pair_length(cases.table, cases.names)
    edges = np.quantile(lengths, np.arange(1, _LENGTH_CLASSES) / _LENGTH_CLASSES).round()
    classes, validations = np.searchsorted(edges, lengths), defaultdict[Situation, _ByMembers](dict)
    for members, (ratios, found) in _held_out().items():
        for situation in get_args(Situation):
            parts = [
                is_kept & (found == situation) & (classes == n) for n in range(_LENGTH_CLASSES)
            ]
            if all(len(set(cases.same[rows])) == 2 for rows in parts):
                validations[situation][members] = tuple(
                    _validation(cases, ratios, rows, situation, members) for rows in parts
                )
    for members in validations["none"]:
        # A case without the shipped statistics may never go further than one that is unlike them.
        unlike = validations["unlike circles"].get(
            members, validations["unlike circles"][SOME_MEMBERS]
        )
        ratios, found = _held_out()[members]
        validations["none"][members] = tuple(
            _validation(
                cases,
                ratios,
                is_kept & (found == "none") & (classes == n),
                "none",
                members,
                each.bounds,
            )
            for n, each in enumerate(unlike)
        )
    known, questioned = (
        round(math.exp(np.quantile(cases.table[:, cases.names == each], _WELL_COVERED)))
        for each in (KNOWN_WORDS, QUESTIONED_WORDS)
    )
    card = SystemCard(
        validations=validations, length_edges=tuple(edges.tolist()), longest=(known, questioned)
    )
    return LRSystem(network_without(circles), card)


def supported_bound(true: Floats, false: Floats, units: int) -> float:
    """The empirical bound on log10 LR (ELUB; Vergeer and others, 2016).

    It is the highest threshold up to which acting on the ratios beats ignoring them, supposing that
    the next of the independent `units` misleads on each side.
    """
    thresholds = np.arange(0, math.log10(units + 1), 0.01)
    misses = np.searchsorted(np.sort(true), thresholds) / len(true)
    false_alarms = 1 - np.searchsorted(np.sort(false), thresholds) / len(false)
    costs = (misses * units + 1 + 10**thresholds * (false_alarms * units + 1)) / (units + 1)
    return float(thresholds[np.logical_and.accumulate(costs <= 1)].max(initial=0))


@cache
def _held_out() -> dict[str, tuple[Floats, Array]]:
    """For each set of members: every case's ratio and situation, or "" if it has no such set."""
    cases = training_cases()
    is_standard = ~cases.has_evidence(cases.table, [ANY_OTHER])
    has_syntax = cases.table[:, cases.names == "has_syntax"][:, 0] == 1
    everything = np.ones(len(has_syntax), bool)
    tables = {
        ALL_MEMBERS: (cases.table, is_standard & has_syntax),
        # Most of these cases lost a member to a stand-in, so their rates err on the poor side.
        WITHOUT_SYNTAX: (cases.read_by(MEMBERS[:-1]), ~has_syntax),
        SOME_MEMBERS: (with_fewer_members(cases, np.random.default_rng(1), 0), everything),
        **{each: (cases.read_by([each]), everything) for each in MEMBERS},
    }
    families = np.array([FAMILY_OF[each] for each in cases.circle])
    found: dict[str, tuple[Floats, Array]] = {}
    for members, (table, is_tried) in tables.items():
        ratios, where = np.zeros(len(table)), np.full(len(table), "", object)
        for family in np.unique(families):
            rows = (families == family) & is_tried & cases.has_evidence(table, MEMBERS)
            outputs = network_without(FAMILIES[family])(table[rows])
            ratios[rows], where[rows] = (
                outputs.log10_lr,
                situations(table[rows], cases.names, outputs),
            )
        found[members] = ratios, where
    return found


def _validation(
    cases: Cases,
    ratios: Floats,
    rows: Flags,
    situation: Situation,
    members: str,
    widest: tuple[float, float] = (-math.inf, math.inf),
) -> Validation:
    """Where the population does not fit, all the pairs of a kind of text err together. The
    independent units are then families of circles, and otherwise writers."""
    same, ratios, circles = cases.same[rows] == 1, ratios[rows], set(cases.circle[rows])
    writers = len(set(zip(cases.circle[rows], cases.writer[rows], strict=True)))
    units = writers if situation in ("writers", "circles") else len({FAMILY_OF[c] for c in circles})
    low = max(-supported_bound(-ratios[~same], -ratios[same], units), widest[0])
    high = min(supported_bound(ratios[same], ratios[~same], units), widest[1])
    # Random sets of members, and stand-ins for a plugin, give no rates for any particular one.
    has_rates = members not in (SOME_MEMBERS, ANY_OTHER) and writers >= _FEWEST_WRITERS
    trials = summary_of(same, ratios.clip(low, high), writers, len(circles)) if has_rates else None
    return Validation(bounds=(low, high), trials=trials)
