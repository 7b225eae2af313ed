"""The names that options choose between."""

from typing import Literal, TypeAlias, get_args

from authorcli.errors import AuthorcliError

Preset: TypeAlias = Literal["default", "paper"]
Device: TypeAlias = Literal["auto", "cpu", "cuda"]
TreeParser: TypeAlias = Literal["builtin", "benepar", "dependencies"]
ParseFormat: TypeAlias = Literal["tree", "paths", "conllu", "graphml"]


def check_choice(name: str, value: str, choices: object) -> None:
    """For Python callers, whom no option parser protects from a typo."""
    if value not in get_args(choices):
        raise AuthorcliError(
            f"'{value}' is not a {name}; choose from {', '.join(get_args(choices))}."
        )
