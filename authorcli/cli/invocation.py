"""One run of a command: its shared options, and where its results go."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import signature
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType

from authorcli.cli.options import (
    DebugOption,
    JobsOption,
    JsonOption,
    LanguageOption,
    OfflineOption,
    PipelineOption,
    ProjectOption,
    QuietOption,
)
from authorcli.cli.status import FAILED, Finished, complain
from authorcli.records import Failure, Result
from authorcli.reports.lines import json_line, tsv_lines
from authorcli.reports.widgets import notices, text

if TYPE_CHECKING:
    from authorcli.workflows.context import Options


@dataclass
class Invocation:
    project: ProjectOption = None
    json: JsonOption = False
    quiet: QuietOption = False
    debug: DebugOption = False

    def __post_init__(self) -> None:
        self.status = 0

    @cached_property
    def is_interactive(self) -> bool:
        return sys.stdout.isatty() and not self.json

    def show(
        self, result: Result, report: Callable[[Any], list[RenderableType]], columns: int = 2
    ) -> None:
        if isinstance(result, Failure):
            self.fail(result)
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

    @property
    def options(self) -> "Options":
        from authorcli.reports.progress import ConsoleProgress

        return {
            "project": self.project,
            "language": self.language,
            "pipeline": self.pipeline,
            "jobs": self.jobs,
            "offline": self.offline,
            "progress": ConsoleProgress(self.quiet),
        }


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's first parameter, an `Invocation`, into the options that are its fields."""
    first, *own = signature(command).parameters.values()
    shared = signature(first.annotation).parameters

    @wraps(command)
    def run(**values: Any) -> None:
        invocation: Invocation = first.annotation(**{name: values.pop(name) for name in shared})
        command(invocation, **values)
        sys.stdout.flush()
        raise Finished(invocation.status)

    parameters = [*own, *shared.values()]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
