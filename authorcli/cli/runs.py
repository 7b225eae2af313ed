"""`authorcli runs`."""

from typing import Annotated, Literal

from typer import Argument

from authorcli.cli.invocation import Invocation
from authorcli.errors import AuthorcliError
from authorcli.records import RunSummary
from authorcli.reports.listings import run_check_report, runs_report

EXAMPLE = "authorcli runs check 3f2a9c"


def command(
    run: Invocation,
    action: Annotated[
        Literal["list", "check"],
        Argument(metavar="ACTION", help="list, or check: re-hash a run's inputs and repeat it."),
    ] = "list",
    run_id: Annotated[
        str | None, Argument(metavar="ID", help="The run to check, or the start of its id.")
    ] = None,
) -> None:
    """List the project's recorded results, or check that one can be repeated."""
    from authorcli.cli.repeating import check_run
    from authorcli.project.directory import Project
    from authorcli.project.runs import RunLog

    log = RunLog(Project.locate(run.project))
    if not log.project.exists:
        raise AuthorcliError(f"{log.project.path} is not a project; name one with --project.")
    if (action == "check") != bool(run_id):
        raise AuthorcliError("Give `runs` alone to list the runs, or `runs check ID` to check one.")
    if run_id:
        run.show(check_run(log, run_id), run_check_report)
        return
    summaries = [
        RunSummary(name, each.time, each.command_line, each.status, each.results, each.first_lines)
        for name, each in sorted(map(log.read, log.ids()), key=lambda found: found[1].time)
    ]
    if run.is_interactive:
        run.display(runs_report(summaries))
        return
    for each in summaries:
        run.show(each, lambda one: runs_report([one]))
