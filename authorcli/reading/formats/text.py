"""Plain text."""

from authorcli.reading.extract import Extract
from authorcli.reading.files import decode


def read_plain_text(name: str, content: bytes) -> Extract:
    return Extract(decode(name, content))
