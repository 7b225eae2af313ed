"""The LR system: a pair's measures in, and one bounded likelihood ratio out.

It is fitted once, on many circles of writers. Its bounds and error rates come from trials that
each network answered without having seen their family of circles.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.inference.verification.fusion import SOME_MEMBERS
from authorcli.inference.verification.measures import (
    KNOWN_WORDS,
    QUESTIONED_WORDS,
    WRITERS,
    Measures,
)
from authorcli.inference.verification.network import Inputs, Network, Outputs, has_any, table_of
from authorcli.records import TrialSummary
from authorcli.runtime.arrays import Array, Floats, pack_arrays, unpack_arrays
from authorcli.runtime.schema import Schema

FILE = "lr-system.npz"
Situation: TypeAlias = Literal["writers", "unlike writers", "circles", "unlike circles", "none"]
"""What the population is, and whether the case is of its kind."""

_ENFSI_SCALE = (
    (1, "weak"),
    (2, "moderate"),
    (3, "moderately strong"),
    (4, "strong"),
    (6, "very strong"),
    (math.inf, "extremely strong"),
)


class Validation(Schema):
    """What held-out trials showed, in one situation, for one set of members and class of length."""

    bounds: tuple[float, float]
    trials: TrialSummary | None


class SystemCard(Schema):
    validations: dict[Situation, dict[str, tuple[Validation, ...]]]
    length_edges: tuple[float, ...]
    """Of `pair_length`, between the classes of trials."""
    longest: tuple[int, int]
    """The most known and questioned words that are measured at once."""


class Refinement(Schema):
    """What `calibrate` learns from labelled problems: a line through the log10 ratios, and further
    weights on the scores as the network standardises them."""

    slope: float
    offset: float
    weights: dict[str, float]
    trials: TrialSummary | None = None


class Ratio(NamedTuple):
    log10_lr: float
    unbounded: float
    bounds: tuple[float, float]
    situation: Situation
    is_one_kind: bool
    trials: TrialSummary | None


@dataclass(frozen=True, eq=False)
class LRSystem:
    network: Network
    card: SystemCard

    def __call__(
        self, cases: Sequence[Measures], members: Sequence[str], line: Refinement | None = None
    ) -> list[Ratio]:
        """`members` says, for each case, whose trials bound it: see `FusedMethods.key`."""
        table = table_of(cases, self.network.inputs.names)
        outputs = self.network(table)
        ratios = outputs.log10_lr
        if line:
            scores = self.standardised(cases, [*line.weights])
            ratios = line.slope * ratios + line.offset + scores @ [*line.weights.values()]
        classes = np.searchsorted(
            self.card.length_edges, pair_length(table, self.network.inputs.names)
        )
        found = []
        for row, situation in enumerate(situations(table, self.network.inputs.names, outputs)):
            own = self.validations(situation, members[row])[classes[row]]
            trials = line.trials if line else own.trials
            bounded, unbounded = float(ratios[row].clip(*own.bounds)), float(ratios[row])
            is_one_kind = bool(outputs.is_one_kind[row])
            found.append(Ratio(bounded, unbounded, own.bounds, situation, is_one_kind, trials))
        return found

    def standardised(self, cases: Sequence[Measures], names: Sequence[str]) -> Floats:
        """As [case, name], with 0 for a measure that a case lacks."""
        inputs = self.network.inputs
        values = np.nan_to_num(inputs.standardised(table_of(cases, inputs.names)))
        return values[:, inputs.names.searchsorted(names)]

    def validations(self, situation: Situation, members: str) -> tuple[Validation, ...]:
        """From the shortest texts to the longest."""
        validations = self.card.validations[situation]
        return validations.get(members, validations[SOME_MEMBERS])

    def pack(self) -> bytes:
        card = np.frombuffer(self.card.model_dump_json().encode(), np.uint8)
        inputs, layers = self.network.inputs, (self.network.hidden, self.network.output)
        arrays = {name: getattr(inputs, name) for name in Inputs.__dataclass_fields__}
        return pack_arrays({**arrays, "hidden": layers[0], "output": layers[1], "card": card}, True)


@cache
def shipped_system() -> LRSystem:
    path = files("authorcli.models") / FILE
    if not (arrays := path.is_file() and unpack_arrays(path.read_bytes())):
        raise AuthorcliError(f"{path} is missing or damaged; install authorcli again.")
    inputs = Inputs(*(arrays[name] for name in Inputs.__dataclass_fields__))
    network = Network(inputs, arrays["hidden"], arrays["output"])
    return LRSystem(network, SystemCard.model_validate_json(arrays["card"].tobytes()))


def situations(table: Floats, names: Array, outputs: Outputs) -> list[Situation]:
    def has(kind: str) -> Array:
        return has_any(table, np.char.startswith(names, kind))

    source = np.where(has(WRITERS), "writers", "circles")
    unlike = np.where(outputs.is_typical & outputs.is_one_kind, "", "unlike ")
    found: list[Situation] = np.where(has("known_"), np.char.add(unlike, source), "none").tolist()
    return found


def pair_length(table: Floats, names: Array) -> Floats:
    """The inverse of a comparison's sampling variance, which the shorter side dominates."""
    lengths: Floats = 1 / np.exp(-table[:, np.isin(names, (KNOWN_WORDS, QUESTIONED_WORDS))]).sum(1)
    return lengths


def strength(log10_lr: float) -> str:
    """ENFSI's verbal scale."""
    if log10_lr == 0:
        return "none"
    return next(name for limit, name in _ENFSI_SCALE if abs(log10_lr) < limit)
