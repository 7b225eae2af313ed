"""Phrases that several messages share."""

from collections.abc import Sequence

_NAMED = 5


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
