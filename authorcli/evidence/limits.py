"""How large and how deep input may be. docs/input.md states the same."""

from authorcli.errors import AuthorcliError

MAX_TEXT_BYTES = 50 << 20
"""Of a file that holds one text, a table's row or a mailbox's message."""
MAX_TABLE_BYTES = 4 << 30
"""Of a table, or a chat export."""
MAX_MAILBOX_BYTES = 100 << 30
MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES = 1 << 30, 200_000
"""Of the texts in a ZIP archive, once unpacked."""
MAX_UNPACKED_BYTES = 200 << 20
"""Of what is read inside a DOCX, ODT, EPUB or spreadsheet file."""
MAX_READER_MEMORY = 1 << 30
"""For reading one PDF file or spreadsheet."""
MAX_SETTINGS_BYTES = 1 << 20
MAX_FOLDER_DEPTH = 100
MAX_HTML_DEPTH = 500


def too_large(name: str, limit: int, state: str = "is") -> AuthorcliError:
    size = f"{limit >> 30} GB" if limit >= 1 << 30 else f"{limit >> 20} MB"
    return AuthorcliError(f"{name} {state} over the limit of {size}; split it into parts.")


def too_deep(name: str) -> AuthorcliError:
    return AuthorcliError(f"{name} is nested too deeply to be read; save it as plain text.")
