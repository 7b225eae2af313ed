"""The one exception that users are meant to see."""


class AuthorcliError(Exception):
    """A failure with a known cause: one sentence that names the file, the cause and the remedy."""
