"""Which format a file is in. Its content decides where it can, since files are often misnamed."""

import re
from collections.abc import Callable
from pathlib import Path

from authorcli.errors import AuthorcliError
from authorcli.reading.extract import Extract
from authorcli.reading.files import content_suffix, decode
from authorcli.reading.formats.mail import read_eml
from authorcli.reading.formats.markup import read_html, read_markdown
from authorcli.reading.formats.office import read_docx, read_odt, read_rtf, zip_format
from authorcli.reading.formats.pdf import read_pdf

READERS: dict[str, Callable[[str, bytes], Extract]] = {
    "text": lambda name, content: Extract(decode(name, content)),
    "markdown": read_markdown,
    "html": read_html,
    "docx": read_docx,
    "odt": read_odt,
    "rtf": read_rtf,
    "pdf": read_pdf,
    "eml": read_eml,
}
_SUFFIXES = {
    ".md": "markdown", ".markdown": "markdown", ".htm": "html", ".html": "html", ".xhtml": "html",
    ".eml": "eml", ".docx": "docx", ".odt": "odt", ".pdf": "pdf",
}  # fmt: skip
_OPENINGS = {
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "html": rb"(?i:<!doctype html|<html[\s>])",
    "eml": rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?i:MIME-Version|Content-Type): ",
}
_OPENING_BYTES = 20_000
# These decode as text, but their markup would be analysed as the writer's style.
_MARKUP_SUFFIXES = {".json", ".xml", ".tex", ".svg", ".fodt", ".ipynb", ".ics", ".vcf", ".ps"}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_REMEDY = "save it as DOCX, PDF or plain text"


def read_any(name: str, content: bytes, known_format: str | None = None) -> tuple[str, Extract]:
    """The format's name, and the text."""
    kind = known_format or "archive"
    try:
        kind = known_format or _format_of(name, content)
        return kind, READERS[kind](name, content)
    except (AuthorcliError, ImportError, MemoryError):
        raise
    # The libraries' errors on damaged input share no base class.
    except Exception as error:
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise AuthorcliError(
            f"{name} is a damaged {kind} file ({cause}); save it again."
        ) from error


def _format_of(name: str, content: bytes) -> str:
    suffix = content_suffix(Path(name))
    if content.startswith(b"PK\x03\x04"):
        if kind := zip_format(name, content):
            return kind
        raise AuthorcliError(
            f"{name} is an archive, spreadsheet or other package, not a document; unpack it, or "
            "save it as DOCX, PDF, CSV or plain text."
        )
    if content.startswith(_COMPOUND_FILE):
        raise AuthorcliError(
            f"{name} is an encrypted Office file or one in an old format (.doc, .xls, .msg); "
            "save it as DOCX, PDF, EML or plain text, without a password."
        )
    opening = content[:_OPENING_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip()
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            return kind
    if suffix in _MARKUP_SUFFIXES:
        raise AuthorcliError(f"{name} is a {suffix} file, a type that is not read; {_REMEDY}.")
    return _SUFFIXES.get(suffix, "text") if content else "text"
