"""`authorcli runs`."""

from typing import Annotated, Literal

from typer import Argument

from authorcli.cli.invocation import Invocation
from authorcli.errors import AuthorcliError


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
    """List the project's recorded results, or check that one can be repeated.

    Example: authorcli runs check 3f2a9c
    """
    from authorcli.cli.repeating import check_run
    from authorcli.commands.runs import list_runs
    from authorcli.project.directory import Project
    from authorcli.project.runs import RunLog
    from authorcli.reports.listings import run_check_report, runs_report

    log = RunLog(Project.existing(run.project))
    if (action == "check") != bool(run_id):
        raise AuthorcliError("Give `runs` alone to list the runs, or `runs check ID` to check one.")
    if run_id:
        run.output.show(check_run(log, run_id), run_check_report)
        return
    run.output.show_all(list_runs(log), runs_report)
