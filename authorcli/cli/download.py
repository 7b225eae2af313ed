"""`authorcli download`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import Invocation


def command(
    run: Invocation,
    languages: Annotated[
        list[str],
        Argument(
            metavar="LANG...", help="Codes such as en or es.", autocompletion=options.language_codes
        ),
    ],
    to: Annotated[
        str | None, Option(metavar="DIR", help="Copy the pipelines here too, for --pipeline DIR.")
    ] = None,
) -> None:
    """Fetch language pipelines, for a machine with no network.

    Example: authorcli download en es --to pipelines/
    """
    from authorcli.commands.download import download
    from authorcli.reports.upkeep import downloads_report

    run.output.show_all(download(languages, to=to, progress=run.progress), downloads_report)
