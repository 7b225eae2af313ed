"""`authorcli attribute`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation


def command(
    run: ReadingInvocation,
    texts: Annotated[
        list[str],
        Argument(metavar="TEXTS...", help="Files, folders, tables, mail, chats, or - for stdin."),
    ],
    model: Annotated[
        str | None, Option(metavar="FILE", help="An exported model. Else the project's.")
    ] = None,
    author: options.AuthorOption = None,
    pool: options.PoolOption = False,
    closed_set: options.ClosedSetOption = False,
    reference: options.ReferenceOption = None,
    explain: options.ExplainOption = False,
    rolling: Annotated[
        bool, Option("--rolling", metavar="", help="Chart authorship along each text.")
    ] = False,
    window: Annotated[
        int, Option(min=50, metavar="N", help="The words in each window of --rolling.")
    ] = 400,
    report: options.ReportOption = None,
    config: options.ConfigOption = None,
    parser_model: options.ParserModelOption = None,
    device: options.DeviceOption = "auto",
) -> None:
    """Say which candidate wrote each text, if any.

    Example: authorcli attribute doc.txt
    """
    from authorcli.commands.attribute import iter_attribute
    from authorcli.evidence.sources import as_paths
    from authorcli.reports.answers import attribution_report
    from authorcli.reports.lines import ATTRIBUTION_COLUMNS

    run.output.wants_reasons = explain
    for result in iter_attribute(
        as_paths(texts),
        model=model,
        author=author,
        pool=pool,
        closed_set=closed_set,
        reference=reference,
        explain=explain or report is not None,
        rolling=window if rolling else None,
        config=config,
        device=device,
        **run.options_with(parser_model),
    ):
        run.output.show(result, attribution_report, ATTRIBUTION_COLUMNS)
