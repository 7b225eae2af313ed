"""Checking a recorded run: the same inputs must give the same results."""

import contextlib
import io
import sys
import tempfile
from dataclasses import replace

from authorcli.cli.running import RECORDED, invoke
from authorcli.cli.status import PIPE_CLOSED
from authorcli.cli.transcript import Transcript, versions
from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence.files import STDIN, file_sha256
from authorcli.project.directory import Project
from authorcli.project.runs import Run, RunLog
from authorcli.records import Notice, RunCheck


def check_run(log: RunLog, prefix: str) -> RunCheck:
    """It answers with the model and calibrations of its time, and changes nothing."""
    name, run = log.read(prefix)
    project = replace(log.project, path=log.project.path.resolve(), pinned=run.project)
    if run.command not in RECORDED:
        raise AuthorcliError(f"Run {name} is of '{run.command}', which cannot be repeated.")
    if run.status == PIPE_CLOSED:
        raise AuthorcliError(f"Run {name} was cut short by a closed pipe; run its command again.")
    if STDIN in run.inputs and (not sys.stdin or sys.stdin.isatty()):
        raise AuthorcliError(f"Run {name} read standard input; pipe the same text in again.")
    with contextlib.chdir(project.path / run.directory):
        files = {file: each for file, each in run.inputs.items() if file != STDIN}
        _compare(name, files, {file: _hash_of(file) for file in files})
        repeated = _repeat(run, project)
    _compare(name, run.inputs, repeated.evidence(project))
    changed = [f"{k} {v}" for k, v in run.versions.items() if versions().get(k) != v]
    since = f"It was made with {', '.join(changed)}." if changed else ""
    if repeated.results_sha256 != run.results_sha256:
        pairs = zip(run.first_lines, repeated.first_lines, strict=False)
        example = next((f": '{then}' is now '{now}'" for then, now in pairs if then != now), "")
        raise AuthorcliError(
            f"Run {name} gives other results now{example.expandtabs(1)}. {since}".strip()
        )
    return RunCheck(name, len(run.inputs), run.results, (Notice("versions", since),) * bool(since))


def _repeat(run: Run, project: Project) -> Transcript:
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
        writing = {"report": None, "answers": run.options.get("answers") and scratch}
        changes = {key: each for key, each in writing.items() if key in run.options}
        # A record may come from someone else, and must not choose where the evidence goes.
        here = {"scheduler": None, "allow_unencrypted": False}
        return invoke(
            run.command, run.options | changes | here | {"project": project, "json": True}
        ).transcript


def _hash_of(file: str) -> str | None:
    with contextlib.suppress(AuthorcliError):
        return file_sha256(file)
    return None


def _compare(name: str, then: dict[str, str], now: dict[str, str] | dict[str, str | None]) -> None:
    states = {
        file: "is new" if file not in then else "has changed" if now.get(file) else "is missing"
        for file in (*then, *now)
        if then.get(file) != now.get(file)
    }
    if states:
        found = some_of([f"{file} {state}" for file, state in states.items()])
        raise AuthorcliError(f"The inputs of run {name} differ: {found}; restore the originals.")
