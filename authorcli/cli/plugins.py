"""`authorcli plugins`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli.invocation import Invocation
from authorcli.cli.status import FAILED


def command(
    run: Invocation,
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="Plugins or their packages. Else all.")
    ] = None,
    check: Annotated[
        bool, Option("--check", metavar="", help="Import each, and run the conformance suite.")
    ] = False,
) -> None:
    """List the commands, methods, representations and readers that are installed.

    Nothing is imported without --check, under which the status is 2 if any fails.

    Example: authorcli plugins --check linear
    """
    from authorcli.cli.tree import subcommand
    from authorcli.commands.plugins.listing import checked_plugins, list_plugins
    from authorcli.reports.upkeep import plugins_report

    found = checked_plugins(names or (), subcommand) if check else list_plugins(names or ())
    run.output.show_all(found, plugins_report)
    if check and any(each.problem for each in found):
        run.output.status = FAILED
