"""`authorcli attribute`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli.invocation import ReadingInvocation
from authorcli.cli.options import ClosedSetOption, ConfigOption, DeviceOption, ReferenceOption
from authorcli.reports.answers import attribution_report
from authorcli.reports.lines import ATTRIBUTION_COLUMNS

EXAMPLE = "authorcli attribute doc.txt"


def command(
    run: ReadingInvocation,
    texts: Annotated[
        list[str],
        Argument(metavar="TEXTS...", help="Files, folders, JSONL or CSV tables, or - for stdin."),
    ],
    model: Annotated[
        str | None, Option(metavar="FILE", help="An exported model. Else the project's.")
    ] = None,
    closed_set: ClosedSetOption = False,
    reference: ReferenceOption = None,
    config: ConfigOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Say which candidate wrote each text, if any."""
    from authorcli.workflows.attribute import attribute

    for result in attribute(
        texts,
        model=model,
        closed_set=closed_set,
        reference=reference,
        config=config,
        device=device,
        **run.options,
    ):
        run.show(result, attribution_report, ATTRIBUTION_COLUMNS)
