"""The finished steps of a training that has not ended, kept so that it can resume."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from authorcli.methods.members import Checkpoints
from authorcli.runtime.arrays import Array, pack_arrays, unpack_arrays
from authorcli.runtime.storage import write_if_possible


@dataclass(frozen=True)
class StoredCheckpoints(Checkpoints):
    folder: Path
    """Named by the hash of all that the training depends on."""

    def load(self, name: str) -> dict[str, Array] | None:
        return unpack_arrays(self.folder / f"{name}.npz")

    def save(self, name: str, arrays: Mapping[str, Array]) -> None:
        write_if_possible(self.folder / f"{name}.npz", pack_arrays(arrays))
