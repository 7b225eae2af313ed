"""The record of each command that gave a result: enough to check its inputs and repeat it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from authorcli.errors import AuthorcliError
from authorcli.project.directory import Index, Project
from authorcli.runtime.hashing import sha256
from authorcli.runtime.schema import Schema
from authorcli.runtime.storage import write_atomically


class Run(Schema):
    time: str
    command: str
    command_line: str
    options: dict[str, Any]
    directory: str
    """The working directory, relative to the project, so that the two can be moved together."""
    versions: dict[str, str]
    project: Index
    """The model and calibrations that were current."""
    inputs: dict[str, str]
    results: int
    results_sha256: str
    """Of the tab-separated lines."""
    first_lines: tuple[str, ...]
    status: int
    nonce: str = Field(default_factory=lambda: os.urandom(8).hex())
    """Keeps apart the records of equal commands that run at once."""


@dataclass(frozen=True)
class RunLog:
    project: Project

    def add(self, run: Run) -> str:
        """Each run is a file of its own, so commands that run at once need no lock."""
        # File names need not be valid Unicode, which only this encoder can spell.
        content = json.dumps(run.model_dump(), indent=1).encode()
        identifier = sha256(content)[:12]
        self._folder.mkdir(exist_ok=True)
        write_atomically(self._folder / f"{identifier}.json", content)
        return identifier

    def ids(self) -> list[str]:
        return [each.stem for each in self._folder.glob("*.json")]

    def read(self, prefix: str) -> tuple[str, Run]:
        exact = Path(prefix).name == prefix and os.path.lexists(self._folder / f"{prefix}.json")
        name = prefix if exact else self.project.only("run", prefix, self.ids())
        path = self._folder / f"{name}.json"
        try:
            content = path.read_bytes()
            if sha256(content).startswith(name):
                return name, Run.model_validate(json.loads(content))
        except (OSError, ValueError, ValidationError):
            pass
        raise AuthorcliError(f"{path} is damaged, or was changed after it was written; restore it.")

    @property
    def _folder(self) -> Path:
        return self.project.path / "runs"
