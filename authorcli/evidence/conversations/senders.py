"""Naming the senders of a chat, whose accounts stay the same while their names change."""

from datetime import UTC, datetime

from authorcli.evidence.files import Envelope

OWNER = "me"
"""Whoever made an export, where it does not name them."""


class Senders:
    """One label for each account, across all the files of an export."""

    def __init__(self) -> None:
        self._labels: dict[str, str] = {}
        self._taken: set[str] = set()

    def label(self, account: object, name: str | None) -> str:
        """The account's first name. A namesake's has the account after it."""
        if (key := str(account or name)) not in self._labels:
            label = " ".join((name or key).split())
            self._labels[key] = f"{label} ({key})" if label.casefold() in self._taken else label
            self._taken.add(label.casefold())
        return self._labels[key]


def sent_by(sender: str, time: str, message_id: object = None, thread: object = None) -> Envelope:
    """`time` starts with its day, which is the message's work unless it has a thread."""
    identifier = None if message_id is None else str(message_id)
    return Envelope(sender, time or None, identifier, str(thread or time[: len("2025-03-10")]))


def iso_time(unix_seconds: float) -> str:
    return datetime.fromtimestamp(unix_seconds, UTC).isoformat(timespec="seconds")
