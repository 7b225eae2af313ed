"""The one exception that users are meant to see, and the wording that messages share."""

from collections.abc import Sequence
from typing import get_args

_NAMED = 5
_QUOTED_CHARACTERS = 80


class AuthorcliError(Exception):
    """A failure with a known cause: one sentence that names the file, the cause and the remedy."""


def described(error: Exception) -> str:
    """Our own errors are sentences; any other needs its type to be understood."""
    return str(error) if isinstance(error, AuthorcliError) else repr(error)


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more


def shortened(text: str, characters: int = _QUOTED_CHARACTERS) -> str:
    line = text.replace("\n", " ")
    return line if len(line) <= characters else line[:characters].rsplit(" ", 1)[0] + " …"


def check_choice(name: str, value: str, choices: object) -> None:
    """For Python callers, whom no option parser protects from a typo."""
    if value not in get_args(choices):
        raise AuthorcliError(
            f"'{value}' is not a {name}; choose from {', '.join(get_args(choices))}."
        )
