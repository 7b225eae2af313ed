"""What training runs under: the seed, the hardware, and where its progress goes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from authorcli.arrays import Array
from authorcli.choices import Device
from authorcli.progress import Progress


class Checkpoints:
    """Finished steps of one training, by name. These keep nothing; a project's do."""

    def load(self, name: str) -> dict[str, Array] | None:
        return None

    def save(self, name: str, arrays: Mapping[str, Array]) -> None:
        pass


@dataclass(frozen=True)
class Conditions:
    seed: int = 0
    device: Device = "cpu"
    threads: int = 1
    progress: Progress = field(default_factory=Progress)
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
