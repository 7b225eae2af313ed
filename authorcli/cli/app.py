"""The command tree."""

from typing import Annotated

import typer

from authorcli.cli import (
    attribute,
    calibrate,
    evaluate,
    export,
    inspect,
    parse,
    runs,
    train,
    verify,
)
from authorcli.cli.invocation import with_shared_options
from authorcli.cli.options import DebugOption
from authorcli.version import VERSION

app = typer.Typer(
    name="authorcli",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    epilog="Example: authorcli train corpus/ && authorcli attribute doc.txt",
    context_settings={"help_option_names": ["-h", "--help"]},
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
    debug: DebugOption = False,
) -> None:
    """Forensic authorship attribution and verification."""


for _module in (train, attribute, verify, inspect, parse, export, calibrate, evaluate, runs):
    _name = _module.__name__.rpartition(".")[2]
    app.command(_name, epilog=f"Example: {_module.EXAMPLE}")(with_shared_options(_module.command))
