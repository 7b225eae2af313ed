"""What an attribution method is trained under, and what it hands back to the model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from authorcli.errors import AuthorcliError
from authorcli.runtime.arrays import ROUNDING, Array, Floats
from authorcli.runtime.choices import Device
from authorcli.runtime.progress import Progress
from authorcli.syntax.parse import Parse


class Encoder(Protocol):
    """The part of a method that runs before the ONNX graph. It must not import torch."""

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self: ...
    def state(self) -> dict[str, Any]: ...
    def inputs(self, parse: Parse) -> Mapping[str, Array]: ...


@dataclass(frozen=True)
class Member:
    """One set of scores that the model fuses."""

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


class Checkpoints:
    """Saves the finished steps of a training, by name. This base class saves nothing."""

    def load(self, name: str) -> dict[str, Array] | None:
        return None

    def save(self, name: str, arrays: Mapping[str, Array]) -> None:
        pass


@dataclass(frozen=True)
class TrainingEnvironment:
    seed: int = 0
    device: Device = "cpu"
    threads: int = 1
    progress: Progress = field(default_factory=Progress)
    checkpoints: Checkpoints = field(default_factory=Checkpoints)


def other_version(name: str, trained: str, installed: str) -> AuthorcliError:
    return AuthorcliError(
        f"The model was trained with version {trained} of '{name}', and version {installed} is "
        "installed; install that one, or train again."
    )
