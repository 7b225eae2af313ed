"""What a trained attribution method hands to the model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self

from authorcli.arrays import ROUNDING, Array, Floats
from authorcli.syntax.parse import Parse


class Encoder(Protocol):
    """The part of a method that runs before the ONNX graph. It must not import torch."""

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self: ...
    def state(self) -> dict[str, Any]: ...
    def inputs(self, parse: Parse) -> Mapping[str, Array]: ...


@dataclass(frozen=True)
class Member:
    """One vote in the model."""

    scores: str
    """The graph's value that holds a score per author."""
    held_out: Floats
    """Scores by probe and author; NaN for a probe that the member could not hold out."""
    precision: float = ROUNDING
    """The error of a score, as a share of its size."""


@dataclass(frozen=True)
class Component:
    encoder: Encoder
    members: dict[str, Member]
