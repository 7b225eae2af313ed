"""Where a command's results go: a report on a terminal, lines in a pipe, or JSON."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from rich.console import Console, RenderableType

from authorcli.cli.status import FAILED, complain
from authorcli.cli.transcript import Transcript
from authorcli.records import Attribution, Failure, Record, Verification
from authorcli.reports.lines import json_line, tsv_lines
from authorcli.reports.listings import records_report
from authorcli.reports.widgets import notices, text

Report: TypeAlias = Callable[[Any], list[RenderableType]]


@dataclass
class Output:
    is_json: bool
    transcript: Transcript
    status: int = 0
    wants_reasons: bool = False

    @property
    def is_interactive(self) -> bool:
        return (sys.stdout.isatty() or self.wants_reasons) and not self.is_json

    def show(self, result: Record, report: Report | None = None, columns: int = 2) -> None:
        """`columns` is how many cells a failure's line needs in order to line up."""
        self.transcript.add(result)
        if isinstance(result, Failure):
            self.fail(result)
        elif isinstance(result, Attribution | Verification) and not self.wants_reasons:
            result = replace(result, explanation=None)
        warnings = getattr(result, "warnings", ())
        if self.is_interactive:
            if not isinstance(result, Failure):
                signed = [text(result.signature, "dim")] if hasattr(result, "signature") else []
                parts = report(result) if report else records_report([result])
                self.display([*parts, *notices(warnings), *signed])
        elif self.is_json:
            print(json_line(result), flush=True)
        else:
            print(tsv_lines(result, columns), flush=True)
            for each in warnings:
                complain(
                    f"{result.id}: {each.message}" if hasattr(result, "id") else each.message,
                    "warning",
                )

    def show_all(self, results: Iterable[Record], report: Report = records_report) -> None:
        """A line for each, but on a terminal one report of them all."""
        together = []
        for each in results:
            if self.is_interactive and not isinstance(each, Failure):
                self.transcript.add(each)
                together.append(each)
            else:
                self.show(each)
        if self.is_interactive:
            self.display(report(together))

    def fail(self, failure: Failure) -> None:
        self.status = FAILED
        complain(failure.error)

    def display(self, parts: Sequence[RenderableType]) -> None:
        console = Console(highlight=False)
        for part in parts:
            console.print(part)
            console.print()
