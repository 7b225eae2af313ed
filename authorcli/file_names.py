"""File names as people wrote them, whatever the locale."""

import re

_UNDECODED = re.compile("[\udc80-\udcff]+")


def spelled(name: str) -> str:
    """Bytes that the locale could not decode are read as UTF-8, where they are that."""
    return _UNDECODED.sub(_as_utf8, name)


def _as_utf8(run: re.Match[str]) -> str:
    return run[0].encode(errors="surrogateescape").decode(errors="surrogateescape")
