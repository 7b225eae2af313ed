"""Exit statuses, and the line on stderr that goes with a failure."""

import sys

from authorcli.reports.escaping import printable

DIFFERENT, FAILED, INCONCLUSIVE = 1, 2, 3
INTERRUPTED, PIPE_CLOSED = 130, 141
"""As a shell reports death by SIGINT and SIGPIPE."""


class Finished(BaseException):
    """A command's own status, kept apart from the exits that libraries make."""

    def __init__(self, status: int) -> None:
        self.status = status


def complain(message: str, kind: str = "error") -> None:
    print(f"authorcli: {kind}: {printable(message)}", file=sys.stderr, flush=True)
