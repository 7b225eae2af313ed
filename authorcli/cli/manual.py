"""Man pages and shell completions, made from the command tree: `make manual`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from typer.completion import get_completion_script  # type: ignore[attr-defined]
from typer.main import get_group

from authorcli.cli.app import app
from authorcli.version import VERSION

_COMPLETIONS = {"bash": "authorcli.bash", "zsh": "_authorcli", "fish": "authorcli.fish"}
_STATUSES = {
    "0": "Done. For verify: every unknown text is 'same'.",
    "1": "verify only: some unknown text is 'different'.",
    "2": "Any failure.",
    "3": "verify only: none is 'different', and some are 'inconclusive'.",
}


def generated_files() -> dict[str, str]:
    """Contents by path, from the repository's root."""
    group = get_group(app)
    files = {"man/authorcli.1": _page("authorcli", group)}
    for name, command in group.commands.items():
        files[f"man/authorcli-{name}.1"] = _page(f"authorcli {name}", command)
    for shell, name in _COMPLETIONS.items():
        script = get_completion_script(
            prog_name="authorcli", complete_var="_AUTHORCLI_COMPLETE", shell=shell
        )
        files[f"completions/{name}"] = script + "\n"
    return files


def _page(name: str, command: Any) -> str:
    title = name.replace(" ", "-")
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    subcommands = {each: sub.help for each, sub in getattr(command, "commands", {}).items()}
    operands = (
        ["COMMAND"]
        if subcommands
        else [each.name.upper() + "..." * (each.nargs < 0) for each in arguments]
    )
    lines = [
        f'.TH {title.upper()} 1 "" "authorcli {VERSION}"',
        ".SH NAME",
        _escape(f"{title} - {command.help}"),
        ".SH SYNOPSIS",
        _escape(" ".join([name, "[OPTIONS]", *operands])),
        *_section("COMMANDS", subcommands),
        *_section("ARGUMENTS", {each.name.upper(): each.help for each in arguments}),
        *_section(
            "OPTIONS", {_spelling(each, typer.Context(command)): each.help for each in options}
        ),
        *_section("EXIT STATUS", _STATUSES),
        ".SH EXAMPLE",
        _escape(command.epilog.removeprefix("Example: ")),
    ]
    return "\n".join(lines) + "\n"


def _spelling(option: Any, context: typer.Context) -> str:
    value = "" if option.is_flag else option.display_type_rich(context)
    return f"{', '.join(option.opts)} {value}".strip()


def _section(title: str, entries: dict[str, str]) -> Iterator[str]:
    if entries:
        yield f".SH {title}"
    for term, meaning in entries.items():
        yield from (".TP", rf"\fB{_escape(term)}\fR", _escape(meaning))


def _escape(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


if __name__ == "__main__":
    for _path, _content in generated_files().items():
        Path(_path).write_bytes(_content.encode())
