"""Finding commands, methods, representations and readers by the names of their entry points.

Built-in ones are found in the same way, except the readers of tables, archives and chats: those
files hold several texts, and a reader plugin returns one.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import Distribution, EntryPoint, distribution, distributions
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from authorcli.errors import AuthorcliError

Kind: TypeAlias = Literal["command", "attributor", "verifier", "representation", "reader"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_OWN_PACKAGE = "authorcli"


class BrokenPluginError(AuthorcliError):
    """The plugin is at fault, and not its input."""


class Plugin(NamedTuple):
    """A description, for which nothing is imported."""

    kind: Kind
    name: str
    entry: EntryPoint
    package: Distribution
    is_built_in: bool

    def load(self) -> Any:
        with self.blamed():
            return self.entry.load()

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """A fault in another package's code is reported as that package's."""
        try:
            yield
        except (AuthorcliError, BrokenPipeError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            if self.is_built_in:
                raise
            raise self.broken(repr(error)) from error

    def broken(self, cause: str) -> BrokenPluginError:
        return BrokenPluginError(
            f"The {self.kind} '{self.name}' from {self.package.name} is broken ({cause}); "
            "upgrade or uninstall that package."
        )


def registered(kind: Kind) -> list[Plugin]:
    """The built-in ones first."""
    return [each for each in (*_built_in(), *_others()) if each.kind == kind]


def names(kind: Kind) -> list[str]:
    return list(dict.fromkeys(each.name for each in registered(kind)))


@cache
def find(kind: Kind, name: str, otherwise: Kind | None = None) -> Plugin:
    """No package can replace a built-in, and of two with one name neither is chosen silently."""
    kinds = [kind, otherwise] if otherwise else [kind]
    for plugins in (_built_in, _others):
        match [each for each in plugins() if each.name == name and each.kind in kinds]:
            case [only]:
                return only
            case [first, second, *_]:
                raise first.broken(f"{second.package.name} has one of the same name")
    choices = ", ".join(each for one in kinds for each in names(one))
    raise AuthorcliError(
        f"There is no {' or '.join(kinds)} called '{name}'; choose from {choices}, or install "
        "the plugin that has it."
    )


@cache
def _built_in() -> list[Plugin]:
    return _plugins_of(distribution(_OWN_PACKAGE), is_built_in=True)


@cache
def _others() -> list[Plugin]:
    by_package: dict[str, list[Plugin]] = {_OWN_PACKAGE: []}
    for package in distributions():
        # Some other package's unreadable metadata must not hide the rest.
        with suppress(Exception):
            if plugins := _plugins_of(package, is_built_in=False):
                by_package.setdefault(package.name, plugins)
    return [each for name in sorted(by_package) for each in by_package[name]]


def _plugins_of(package: Distribution, is_built_in: bool) -> list[Plugin]:
    kinds = {f"authorcli.{kind}s": kind for kind in KINDS}
    return [
        Plugin(kinds[entry.group], entry.name, entry, package, is_built_in)
        for entry in package.entry_points
        if entry.group in kinds
    ]
