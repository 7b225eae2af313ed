"""`authorcli export`."""

from typing import Annotated

from typer import Argument

from authorcli.cli.invocation import Invocation


def command(
    run: Invocation,
    file: Annotated[str, Argument(metavar="FILE", help="Where to write the model.")],
) -> None:
    """Write the project's model as one self-contained ONNX file.

    Example: authorcli export model.onnx
    """
    from authorcli.commands.export import export
    from authorcli.reports.summaries import export_report

    run.output.show(export(file, project=run.project), export_report)
