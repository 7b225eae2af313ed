"""Keeping users' text inert wherever it is written."""

import re

from authorcli.runtime.storage import spelled

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out escape codes, line breaks, tabs and direction overrides."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), spelled(text))


def cell(text: str) -> str:
    """A spreadsheet would run a cell that opens like a formula, and unquote a quoted one."""
    return "'" * (len(text) > 1 and text[0] in '=+-@"') + printable(text)
