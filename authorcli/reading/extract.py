"""A text on its way from a file to analysis, with a tally of what was taken out."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from authorcli.records import Removal


class Envelope(NamedTuple):
    """Who sent a message, and when."""

    sender: str | None = None
    time: str | None = None
    message_id: str | None = None
    work: str | None = None
    """The thread or the day that it belongs to."""
    sender_name: str | None = None
    """Where `sender` is an address."""
    is_mail: bool = False


@dataclass(frozen=True)
class Extract:
    text: str
    removed: tuple[Removal, ...] = ()
    envelope: Envelope | None = None

    def noting(self, kind: str, gone: str) -> Self:
        """The same text, with a record of other words that the file held."""
        words = len(gone.split())
        return replace(self, removed=(*self.removed, Removal(kind, words))) if words else self

    def cut_to(self, kept: str, kind: str) -> Self:
        """The shorter text, with a record of how many words went."""
        if kept == self.text:
            return self
        words = len(self.text.split()) - len(kept.split())
        return replace(
            self, text=kept, removed=(*self.removed, *[Removal(kind, words)] * (words > 0))
        )
