"""`authorcli plugins`."""

import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from authorcli import plugins
from authorcli.errors import AuthorcliError, described
from authorcli.records import PluginSummary


def list_plugins(names: Sequence[str] = ()) -> list[PluginSummary]:
    """Without importing any, only a missing module or a name that is taken can be seen."""
    every = [each for kind in plugins.KINDS for each in plugins.registered(kind)]
    packages = {each.package: (each.package.name, each.package.version) for each in every[::-1]}
    for name in names:
        if not any(name in (each.name, packages[each.package][0]) for each in every):
            raise AuthorcliError(f"There is no plugin '{name}'; `authorcli plugins` lists them.")
    return [
        PluginSummary(each.kind, each.name, *packages[each.package], _plain_problem(each))
        for each in every
        if not names or {each.name, packages[each.package][0]} & {*names}
    ]


def checked_plugins(names: Sequence[str], subcommand: Callable[[str], Any]) -> list[PluginSummary]:
    from authorcli.commands.plugins import conformance as suite

    def check_command(name: str, scratch: Path) -> None:
        command = subcommand(name)
        if not (command.help and f"authorcli {name}" in command.epilog):
            raise AuthorcliError("Its docstring lacks a summary, or a last line 'Example: …'.")

    checks = {
        "command": check_command,
        "attributor": suite.check_attributor,
        "verifier": suite.check_verifier,
        "representation": suite.check_representation,
        "reader": suite.check_reader,
    }

    def problem(plugin: PluginSummary, scratch: Path) -> str | None:
        try:
            checks[plugin.kind](plugin.name, scratch)
        except Exception as error:
            return described(error)
        return None

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return [
            replace(each, problem=each.problem or problem(each, Path(scratch)), is_checked=True)
            for each in list_plugins(names)
        ]


def _plain_problem(plugin: plugins.Plugin) -> str | None:
    try:
        if plugins.find(plugin.kind, plugin.name) is not plugin:
            return "A built-in has that name, and is used instead."
    except AuthorcliError as error:
        return str(error)
    module = plugin.entry.value.partition(":")[0].strip()
    return None if _exists(module) else f"Its module, {module}, is missing."


def _exists(module: str) -> bool:
    """`find_spec` alone would import the packages that hold it."""
    top, *inner = module.split(".")
    spec = find_spec(top) if top.isidentifier() else None
    for name in inner:
        folders = list(spec.submodule_search_locations or ()) if spec else []
        spec = PathFinder.find_spec(name, folders) if folders else None
    return spec is not None or module in sys.modules
