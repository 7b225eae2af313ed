"""Man pages and shell completions, made from the command tree: `make manual`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from typer.completion import get_completion_script  # type: ignore[attr-defined]
from typer.main import get_group

from authorcli import plugins
from authorcli.cli.app import app
from authorcli.cli.tree import subcommand
from authorcli.runtime.version import VERSION

_COMPLETIONS = {"bash": "authorcli.bash", "zsh": "_authorcli", "fish": "authorcli.fish"}
# Loaded from fpath, the file is itself the first completion, and typer's would complete nothing.
_ON_FIRST_TAB = '[[ $funcstack[1] != _authorcli ]] || _authorcli_completion "$@"\n'
_STATUSES = {"0": "Done.", "2": "Any failure."}
_VERIFY_STATUSES = {
    "0": "Done. For verify KNOWN UNKNOWN...: every unknown text is 'same'.",
    "1": "verify only: some unknown text is 'different'.",
    "3": "verify only: none is 'different', and some are 'inconclusive'.",
}
_VARIABLES = {
    "AUTHORCLI_PROJECT": "The default for --project.",
    "AUTHORCLI_PIPELINE": "The default for --pipeline.",
    "AUTHORCLI_CACHE": "Where downloads are kept, instead of the user's cache folder.",
    "AUTHORCLI_CHANNEL": "A mirror of conda-forge.",
}


def generated_files() -> dict[str, str]:
    """Contents by path, from the repository's root."""
    group = get_group(app)
    own = [each.name for each in plugins.registered("command") if each.is_built_in]
    commands = {name: subcommand(name) for name in own}
    files = {"man/authorcli.1": _page("authorcli", group, commands)}
    for name, command in commands.items():
        files[f"man/authorcli-{name}.1"] = _page(f"authorcli {name}", command, {})
    for shell, name in _COMPLETIONS.items():
        script = get_completion_script(
            prog_name="authorcli", complete_var="_AUTHORCLI_COMPLETE", shell=shell
        )
        files[f"completions/{name}"] = script + "\n" + _ON_FIRST_TAB * (shell == "zsh")
    return files


def _page(name: str, command: Any, commands: dict[str, Any]) -> str:
    title, (summary, *details) = name.replace(" ", "-"), command.help.split("\n\n")
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    operands = [each.metavar if each.required else f"[{each.metavar}]" for each in arguments]
    statuses = _STATUSES | (_VERIFY_STATUSES if name.endswith("verify") or commands else {})
    related = [f"authorcli-{each}(1)" for each in commands] or ["authorcli(1)"]
    synopsis = " ".join([name, "[OPTIONS]", *operands, *["COMMAND"] * bool(commands)])
    lines = [
        f'.TH {title.upper()} 1 "" "authorcli {VERSION}"',
        ".nh",
        ".ad l",
        ".SH NAME",
        rf"{title} \- {summary}",
        *_paragraphs("SYNOPSIS", [synopsis]),
        *_paragraphs("DESCRIPTION", details),
        *_section("COMMANDS", {k: each.help.partition("\n")[0] for k, each in commands.items()}),
        *_section("ARGUMENTS", {each.metavar: each.help for each in arguments}),
        *_section(
            "OPTIONS", {_spelling(each, typer.Context(command)): each.help for each in options}
        ),
        *_section("ENVIRONMENT", _VARIABLES if commands else {}),
        *_section("EXIT STATUS", dict(sorted(statuses.items()))),
        *_paragraphs("EXAMPLE", [command.epilog.removeprefix("Example: ")]),
        *_paragraphs("SEE ALSO", [", ".join(related)]),
    ]
    return "\n".join(lines) + "\n"


def _paragraphs(title: str, paragraphs: list[str]) -> list[str]:
    return [f".SH {title}", "\n.PP\n".join(map(_escape, paragraphs))] if paragraphs else []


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
