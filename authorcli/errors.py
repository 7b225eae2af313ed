"""The one exception that users are meant to see."""


class AuthorcliError(Exception):
    """A failure with a known cause: one sentence that names the file, the cause and the remedy."""


def described(error: Exception) -> str:
    """Our own errors are sentences; any other needs its type to be understood."""
    return str(error) if isinstance(error, AuthorcliError) else repr(error)
