"""`authorcli clean`."""

from typing import Annotated

from typer import Option

from authorcli.cli.invocation import Invocation


def command(
    run: Invocation,
    downloads: Annotated[
        bool,
        Option("--downloads", metavar="", help="Also delete the pipelines that were downloaded."),
    ] = False,
) -> None:
    """Delete the project's stored parses and checkpoints.

    Models, calibrations and the records of runs are kept.

    Example: authorcli clean
    """
    from authorcli.commands.clean import clean
    from authorcli.reports.upkeep import freed_report

    run.output.show_all(clean(downloads=downloads, project=run.project), freed_report)
