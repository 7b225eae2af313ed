"""The `authorcli` command."""

from typing import Annotated

import typer

from authorcli.cli import options
from authorcli.cli.tree import Subcommands
from authorcli.runtime.version import VERSION

# Plain help, because rich takes longer to lay a page out than Python takes to start.
app = typer.Typer(
    name="authorcli",
    cls=Subcommands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    epilog="Example: authorcli train corpus/ && authorcli attribute doc.txt",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"authorcli {VERSION}")
        raise typer.Exit


@app.callback()
def _authorcli(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            metavar="",
            callback=_print_version,
            is_eager=True,
            help="Print the version.",
        ),
    ] = False,
    debug: options.DebugOption = False,
) -> None:
    """Forensic authorship attribution and verification."""
