"""`authorcli inspect`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation


def command(
    run: ReadingInvocation,
    paths: Annotated[
        list[str], Argument(metavar="PATHS...", help="The known texts first, then questioned ones.")
    ],
    text: Annotated[
        bool, Option("--text", metavar="", help="Print the texts as they are read.")
    ] = False,
    author: options.AuthorOption = None,
) -> None:
    """List what each file holds and what is removed, and run the case checks.

    Example: authorcli inspect corpus/ questioned.docx
    """
    from authorcli.commands.inspect import inspect
    from authorcli.records import Failure, Inspection
    from authorcli.reports.escaping import printable
    from authorcli.reports.lines import INSPECTION_COLUMNS
    from authorcli.reports.listings import add_to_listing, inspection_report

    listed: dict[object, Inspection] = {}
    for result in inspect(paths, with_text=text, author=author, **run.options):
        if isinstance(result, Failure) and text and not run.json:
            run.output.fail(result)
        elif isinstance(result, Failure) or run.json or not (text or run.output.is_interactive):
            run.output.show(result, lambda each: inspection_report([each]), INSPECTION_COLUMNS)
        elif result.text is not None:
            paragraphs = result.text.split("\n")
            print(
                "\n\n".join(map(printable, paragraphs) if run.output.is_interactive else paragraphs)
            )
            print(end="\f\n" * (len(paths) > 1 or result.id != paths[0]))
        else:
            add_to_listing(listed, result)
    if listed:
        run.output.display(inspection_report(list(listed.values())))
