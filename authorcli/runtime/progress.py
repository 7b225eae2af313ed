"""How long jobs tell their caller what they are doing, without printing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

Advance: TypeAlias = Callable[[int, str], None]
"""Called with the steps just finished and a short status."""


class Progress:
    """Ignores everything; the command line overrides it."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers are silent."""
        return Progress, ()

    def announce(self, message: str) -> None:
        """Report something that the user should know is happening, such as a download."""

    def note(self, message: str) -> None:
        """Report a milestone."""

    @contextmanager
    def task(self, name: str, total: int) -> Iterator[Advance]:
        """Follow a job of at most `total` steps."""
        yield lambda steps, status: None
