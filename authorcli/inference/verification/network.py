"""From measures to a likelihood ratio, by condition-aware calibration (Ferrer and others, 2022).

    L = exp(Σ weight_k × score_k + offset)
    LR = (L + floor) / (1 + L / ceiling)

A small network reads the quality measures, and gives the weights, the offset, the floor and the
ceiling. The weights are positive, so the ratio rises with every score. The floor allows for a
writer who sounds unlike themselves, and the ceiling for a population that misleads.
The same network says whether the population suits the case.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from authorcli.inference.verification.fusion import ANY_OTHER
from authorcli.inference.verification.measures import (
    EVIDENCE,
    KNOWN_WORDS,
    NORMALISED,
    QUESTIONED_WORDS,
    WRITERS,
    Measures,
)
from authorcli.runtime.arrays import Array, Flags, Floats, ratio


class Outputs(NamedTuple):
    log10_lr: Floats
    is_typical: Flags
    """The texts are of the population's kind."""
    is_one_kind: Flags
    """They are of each other's kind."""


@dataclass(frozen=True, eq=False)
class Inputs:
    """Standardises each measure for the texts' lengths, so that length alone is no evidence."""

    names: Array
    limits: Floats
    """The least and the most of each in training. No quality measure is read beyond them."""
    trends: Floats
    """As [term of `length_terms`, measure]."""
    scales: Floats
    anchors: Floats
    """As [measure, score]: the part of each score that the known text's own halves predict. Taking
    it away removes much of what a language or a genre adds to every score."""

    def __call__(self, table: Floats) -> tuple[Floats, Floats]:
        """The scores; and the quality measures, each the mean over its views, with flags for
        which scores and measures there are, and a constant."""
        is_score = np.isin(self.kinds, EVIDENCE)
        standardised = self.standardised(np.where(is_score, table, table.clip(*self.limits)))
        present, values = ~np.isnan(standardised), np.nan_to_num(standardised)
        values -= values @ self.anchors * present
        kinds = (self.kinds[:, None] == np.unique(self.kinds[~is_score])).astype(table.dtype)
        counts = present @ kinds
        quality = np.c_[
            ratio(values @ kinds, counts), counts > 0, present[:, is_score], np.ones(len(table))
        ]
        return values[:, is_score], quality.astype(table.dtype)

    def standardised(self, table: Floats) -> Floats:
        values: Floats = (table - length_terms(table, self.names) @ self.trends) / self.scales
        return values

    @cached_property
    def kinds(self) -> Array:
        return np.char.partition(self.names, ".")[:, 0]


@dataclass(frozen=True, eq=False)
class Network:
    """Each layer is [whether the population has writers, copy, input, output]. The copies were
    trained from different starts, and their outputs are averaged."""

    inputs: Inputs
    hidden: Floats
    output: Floats

    def __call__(self, table: Floats) -> Outputs:
        scores, quality = self.inputs(table)
        has_writers = has_any(table, self.inputs.names == WRITERS)
        units = np.tanh(quality @ self.hidden)
        direct = np.broadcast_to(quality, (*units.shape[:2], *quality.shape))
        bare, with_writers = np.concatenate([units, direct], axis=-1) @ self.output
        found = np.where(has_writers[:, None], with_writers, bare)
        weights = np.logaddexp(0, found[..., : scores.shape[1]])
        offset, floor, ceiling, typical, one_kind = np.moveaxis(
            found[..., scores.shape[1] :], -1, 0
        )
        line = (weights * scores).sum(axis=-1) + offset
        floor, ceiling = -np.logaddexp(0, floor), np.logaddexp(0, ceiling)
        ratios = np.logaddexp(line, floor) - np.logaddexp(0, line - ceiling)
        return Outputs(ratios.mean(0) / np.log(10), typical.mean(0) > 0, one_kind.mean(0) > 0)


def column_of(measure: str) -> str:
    kind = measure.partition(".")[0]
    return f"{kind}.{ANY_OTHER}" if kind.endswith(NORMALISED) else measure


def table_of(cases: Sequence[Measures], names: Array) -> Floats:
    """A row for each case, with NaN for a measure that it lacks."""
    places = {name: place for place, name in enumerate(names.tolist())}
    table = np.full((len(cases), len(places)), np.nan, np.float32)
    for row, measures in zip(table, cases, strict=True):
        cells = defaultdict(list)
        for measure, value in measures.items():
            if (place := places.get(measure, places.get(column_of(measure)))) is not None:
                cells[place].append(value)
        row[[*cells]] = [sum(each) / len(each) for each in cells.values()]
    return table


def has_any(table: Floats, columns: Flags) -> Flags:
    return np.asarray(~np.isnan(table[:, columns]).all(axis=1))


def length_terms(table: Floats, names: Array) -> Floats:
    """A quadratic in the logs of the two lengths."""
    known, questioned = (table[:, names == each] for each in (KNOWN_WORDS, QUESTIONED_WORDS))
    terms: Floats = np.c_[known**0, known, questioned, known**2, questioned**2, known * questioned]
    return terms
