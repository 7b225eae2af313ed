"""`authorcli runs`. Checking a run repeats a command line, and so is in `cli/repeating.py`."""

from authorcli.errors import AuthorcliError
from authorcli.project.runs import RunLog
from authorcli.records import Failure, RunSummary


def list_runs(log: RunLog) -> list[RunSummary | Failure]:
    """Oldest first, and then those whose records are damaged."""
    summaries, damaged = [], []
    for name in sorted(log.ids()):
        try:
            _, run = log.read(name)
        except AuthorcliError as error:
            damaged.append(Failure(name, str(error)))
            continue
        summaries.append(
            RunSummary(name, run.time, run.command_line, run.status, run.results, run.first_lines)
        )
    return [*sorted(summaries, key=lambda each: each.time), *damaged]
