"""The subcommands, each made from its entry point only when it is wanted."""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache, wraps
from inspect import cleandoc, signature
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from authorcli import plugins
from authorcli.cli.invocation import Invocation
from authorcli.cli.status import Finished
from authorcli.errors import AuthorcliError

_EXAMPLE = "Example:"


class _PlainCompletion:
    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        """Hides rich, which typer would import on every Tab to strip markup that our help lacks."""
        completions = super().shell_complete(ctx, incomplete)  # type: ignore[misc]
        sys.modules.setdefault("rich", None)  # type: ignore[arg-type]
        return completions


class Subcommands(_PlainCompletion, TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _ByName()  # type: ignore[assignment]

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Another package's command is listed without being imported."""
        rows = {
            each.name: each.load().__doc__.partition("\n")[0]
            if each.is_built_in
            else f"From {each.package.name}."
            for each in reversed(plugins.registered("command"))
        }
        with formatter.section("Commands"):
            formatter.write_dl([(name, rows[name]) for name in self.commands])


class _ByName(Mapping[str, Any]):
    def __iter__(self) -> Iterator[str]:
        return iter(plugins.names("command"))

    def __len__(self) -> int:
        return len(plugins.names("command"))

    def __getitem__(self, name: str) -> Any:
        try:
            return subcommand(name)
        except AuthorcliError as error:
            if name not in plugins.names("command"):
                raise KeyError(name) from None
            return _failing(name, error)


class _Subcommand(_PlainCompletion, TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        """An example must not be re-wrapped."""
        formatter.write(f"\n{self.epilog}\n" if self.epilog else "")


@cache
def subcommand(name: str) -> Any:
    """Its function's docstring is the help, which ends with an example."""
    plugin = plugins.find("command", name)
    with plugin.blamed():
        function = plugin.load()
        summary, marker, example = cleandoc(function.__doc__ or "").partition(_EXAMPLE)
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        register = app.command(name, cls=_Subcommand, help=summary.strip(), epilog=marker + example)
        register(_with_shared_options(plugin, function))
        return typer.main.get_command(app)


def _with_shared_options(plugin: plugins.Plugin, command: Callable[..., None]) -> Any:
    """Turn a command's first parameter, an `Invocation`, into the options that are its fields."""
    first, *own = signature(command, eval_str=True).parameters.values()
    if not (isinstance(first.annotation, type) and issubclass(first.annotation, Invocation)):
        raise plugin.broken("its first parameter is not an Invocation")

    @wraps(command)
    def run(**values: Any) -> None:
        from authorcli.cli.running import invoke

        raise Finished(invoke(plugin.name, values).status)

    parameters = [*own, *signature(first.annotation).parameters.values()]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _failing(name: str, error: AuthorcliError) -> TyperCommand:
    """A broken command is reported when it is run, and disturbs nothing before."""

    def fail() -> None:
        raise error

    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    return TyperCommand(name, context_settings=anything, callback=fail, add_help_option=False)
