"""What one command read and answered, kept as a run in the project or written as a report."""

import hashlib
import os
import platform
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from authorcli.cli.status import complain
from authorcli.errors import AuthorcliError
from authorcli.records import Record
from authorcli.reports.lines import tsv_lines
from authorcli.runtime.storage import write_atomically
from authorcli.runtime.version import VERSION

if TYPE_CHECKING:
    from authorcli.project.directory import Index, Project

_LINES_KEPT = 20
_REPORT_OPENING_BYTES = 200


@dataclass
class Transcript:
    command: str
    options: dict[str, Any]
    inputs: dict[str, str] = field(default_factory=dict)
    results: list[Record] = field(default_factory=list)
    """Kept only for a report."""
    count: int = 0
    first_lines: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.time, self._digest = datetime.now(UTC).isoformat(timespec="seconds"), hashlib.sha256()
        self.command_line = shlex.join(["authorcli", *sys.argv[1:]])

    def add(self, result: Record) -> None:
        lines = tsv_lines(result)
        self._digest.update(f"{lines}\n".encode())
        self.first_lines += lines.split("\n")[: _LINES_KEPT - len(self.first_lines)]
        self.count += 1
        if self.options.get("report"):
            self.results.append(result)

    @property
    def results_sha256(self) -> str:
        return self._digest.hexdigest()

    def evidence(self, project: "Project") -> dict[str, str]:
        """The inputs but for the project's own files, which are named by their hashes."""
        inside = f"{project.path}{os.sep}"
        return {name: each for name, each in self.inputs.items() if not name.startswith(inside)}

    def record(self, project: "Project", index: "Index", status: int) -> None:
        from authorcli.project.runs import Run, RunLog

        if not project.exists or project.pinned:
            return
        run = Run(
            time=self.time,
            command=self.command,
            command_line=self.command_line,
            options={k: str(v) if isinstance(v, Path) else v for k, v in self.options.items()},
            directory=_seen_from(project.path),
            versions=versions(),
            project=index,
            inputs=self.evidence(project),
            results=self.count,
            results_sha256=self.results_sha256,
            first_lines=tuple(self.first_lines),
            status=status,
        )
        try:
            RunLog(project).add(run)
        except OSError as error:
            complain(f"The run was not recorded in {project.path} ({error.strerror}).", "warning")

    def write_report(self, path: Path, project: "Project", index: "Index") -> None:
        from authorcli.reports.page.render import Provenance, render_page

        inputs = dict(self.inputs)
        uses_own_model = self.command == "attribute" and not self.options["model"]
        if uses_own_model and (stored := project.known_texts(index.model)):
            inputs |= {f"{each.id} (trained on)": each.sha256 for each in stored.documents()}
        provenance = Provenance(self.command, self.command_line, self.time, versions(), inputs)
        write_atomically(path, render_page(self.results, provenance).encode())


def check_report_path(path: Path) -> None:
    """Before any work is done. Only an earlier report is replaced, so evidence is safe."""
    from authorcli.reports.page.render import GENERATOR

    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise AuthorcliError(f"{path} cannot be written; choose a folder that exists and is yours.")
    if path.is_file():
        with path.open("rb") as file:
            if not (opening := file.read(_REPORT_OPENING_BYTES)) or GENERATOR.encode() in opening:
                return
    if path.exists():
        raise AuthorcliError(f"{path} exists and is not an authorcli report; choose another name.")


def versions() -> dict[str, str]:
    found = {"authorcli": VERSION, "Python": platform.python_version()}
    for name in ("spacy", "onnxruntime", "onnxruntime-gpu", "numpy"):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


def _seen_from(project: Path) -> str:
    """A project elsewhere will not move with the case, so then the path is absolute."""
    here, there = Path.cwd(), project.resolve()
    is_near = there.is_relative_to(here) or here.is_relative_to(there.parent)
    return os.path.relpath(here, there) if is_near else str(here)
