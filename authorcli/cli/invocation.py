"""One run of a command: its shared options, and where its results go."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from inspect import signature
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType

from authorcli.cli.options import (
    DebugOption,
    JobsOption,
    JsonOption,
    KeepTypographyOption,
    LanguageOption,
    OfflineOption,
    PipelineOption,
    ProjectOption,
    QuietOption,
)
from authorcli.cli.status import FAILED, Finished, complain
from authorcli.cli.transcript import Transcript, check_report_path
from authorcli.records import Attribution, Failure, Result, Verification
from authorcli.reports.lines import json_line, tsv_lines
from authorcli.reports.widgets import notices, text

if TYPE_CHECKING:
    from authorcli.workflows.context import Options

RECORDED = ("train", "attribute", "verify", "calibrate", "evaluate")


@dataclass
class Invocation:
    project: ProjectOption = None
    json: JsonOption = False
    quiet: QuietOption = False
    debug: DebugOption = False

    def __post_init__(self) -> None:
        self.status, self.transcript = 0, Transcript("", {})
        self.wants_reasons = False

    @cached_property
    def is_interactive(self) -> bool:
        return (sys.stdout.isatty() or self.wants_reasons) and not self.json

    def show(
        self, result: Result, report: Callable[[Any], list[RenderableType]], columns: int = 2
    ) -> None:
        self.transcript.add(result)
        if isinstance(result, Failure):
            self.fail(result)
        elif isinstance(result, Attribution | Verification) and not self.wants_reasons:
            result = replace(result, explanation=None)
        warnings = getattr(result, "warnings", ())
        if self.is_interactive:
            if not isinstance(result, Failure):
                signed = [text(result.signature, "dim")] if hasattr(result, "signature") else []
                self.display([*report(result), *notices(warnings), *signed])
        elif self.json:
            print(json_line(result), flush=True)
        else:
            print(tsv_lines(result, columns), flush=True)
            for each in warnings:
                complain(
                    f"{result.id}: {each.message}" if hasattr(result, "id") else each.message,
                    "warning",
                )

    def fail(self, failure: Failure) -> None:
        self.status = FAILED
        complain(failure.error)

    def display(self, parts: Iterable[RenderableType]) -> None:
        console = Console(highlight=False)
        for part in parts:
            console.print(part)
            console.print()


@dataclass
class ReadingInvocation(Invocation):
    language: LanguageOption = None
    pipeline: PipelineOption = None
    jobs: JobsOption = None
    offline: OfflineOption = False
    keep_typography: KeepTypographyOption = False

    @property
    def options(self) -> "Options":
        from authorcli.reports.progress import ConsoleProgress

        return {
            "project": self.project,
            "language": self.language,
            "pipeline": self.pipeline,
            "jobs": self.jobs,
            "offline": self.offline,
            "keep_typography": self.keep_typography,
            "progress": ConsoleProgress(self.quiet),
        }

    def options_with(self, parser_model: str | None) -> "Options":
        return {**self.options, "parser_model": parser_model}


def invoke(command: Callable[..., None], values: dict[str, Any]) -> Invocation:
    """Run a command, record it in the project if there is one, and write any report."""
    from authorcli.project.directory import Project
    from authorcli.reading.files import noting_inputs

    kind, name = (
        next(iter(signature(command).parameters.values())).annotation,
        command.__module__.rpartition(".")[2],
    )
    shared = signature(kind).parameters
    invocation: Invocation = kind(**{key: values[key] for key in shared})
    project, report = Project.locate(invocation.project), values.get("report")
    index = project.index() if name in RECORDED else None
    if report:
        check_report_path(report)
    with noting_inputs() as inputs:
        invocation.transcript = transcript = Transcript(name, values, inputs)
        command(invocation, **{key: each for key, each in values.items() if key not in shared})
    sys.stdout.flush()
    if index and report:
        transcript.write_report(report, project, index)
    if index and project.exists and not project.pinned:
        try:
            transcript.record(project, index, invocation.status)
        except OSError as error:
            complain(f"The run was not recorded in {project.path} ({error.strerror}).", "warning")
    return invocation


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's first parameter, an `Invocation`, into the options that are its fields."""
    first, *own = signature(command).parameters.values()
    shared = signature(first.annotation).parameters

    @wraps(command)
    def run(**values: Any) -> None:
        raise Finished(invoke(command, values).status)

    parameters = [*own, *shared.values()]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
