"""`authorcli export`."""

from typing import Annotated

from typer import Argument

from authorcli.cli.invocation import Invocation
from authorcli.reports.summaries import export_report

EXAMPLE = "authorcli export model.onnx"


def command(
    run: Invocation,
    file: Annotated[str, Argument(metavar="FILE", help="Where to write the model.")],
) -> None:
    """Write the project's model as one self-contained ONNX file."""
    from authorcli.workflows.export import export

    run.show(export(file, project=run.project), export_report)
