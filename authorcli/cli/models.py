"""`authorcli models`."""

from typing import Annotated, Literal

from typer import Argument

from authorcli.cli.invocation import Invocation
from authorcli.errors import AuthorcliError


def command(
    run: Invocation,
    action: Annotated[
        Literal["list", "use", "remove"],
        Argument(metavar="ACTION", help="list; use, to make a model the current one; or remove."),
    ] = "list",
    model: Annotated[
        str | None, Argument(metavar="ID", help="The model's id, or the start of it.")
    ] = None,
) -> None:
    """List, select or remove the project's models.

    Example: authorcli models use 3f2a9c
    """
    from authorcli.commands.models import list_models, remove_model, use_model
    from authorcli.reports.upkeep import freed_report, models_report

    if (action == "list") == bool(model):
        raise AuthorcliError("Give `models` alone, `models use ID` or `models remove ID`.")
    if not model:
        run.output.show_all(list_models(project=run.project), models_report)
    elif action == "use":
        run.output.show_all([use_model(model, project=run.project)], models_report)
    else:
        run.output.show_all([remove_model(model, project=run.project)], freed_report)
