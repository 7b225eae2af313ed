"""Progress on stderr: live bars on a terminal, and a line per milestone in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import rich.progress
from rich.console import Console

from authorcli.reports.widgets import text
from authorcli.runtime.progress import Advance, Progress


class ConsoleProgress(Progress):
    def __init__(self, quiet: bool) -> None:
        self._console, self._quiet = Console(stderr=True, highlight=False), quiet
        self._started, self._done, self._total = 0.0, 0, 0

    def announce(self, message: str) -> None:
        self._console.print(text(message), soft_wrap=True)

    def note(self, message: str) -> None:
        if not (self._quiet or self._console.is_terminal):
            pace = (time.monotonic() - self._started) / max(self._done, 1)
            left = timedelta(seconds=round(pace * (self._total - self._done)))
            self.announce(f"{message}, at most {left} left")

    @contextmanager
    def task(self, name: str, total: int) -> Iterator[Advance]:
        self._started, self._done, self._total = time.monotonic(), 0, total
        bars = rich.progress.Progress(
            rich.progress.TextColumn(name),
            rich.progress.BarColumn(bar_width=None),
            rich.progress.TextColumn("{task.fields[status]}", markup=False),
            rich.progress.TimeRemainingColumn(compact=True),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=self._quiet or not self._console.is_terminal,
        )
        bar = bars.add_task(name, total=total, status="")

        def advance(steps: int, status: str) -> None:
            self._done += steps
            bars.update(bar, completed=self._done, status=status)

        with bars:
            yield advance
