"""Which format a file is in. Its content decides where it can, since files are often misnamed."""

import re
from pathlib import Path

from authorcli import plugins
from authorcli.errors import AuthorcliError
from authorcli.reading.extract import Extract
from authorcli.reading.files import content_suffix
from authorcli.reading.limits import too_deep

_SYNONYMS = {"": "text", "txt": "text", "md": "markdown", "htm": "html", "xhtml": "html"}
"""Otherwise a reader has the name of the suffix that it reads."""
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
        reader = plugins.find("reader", kind)
        extract = reader.load()(name, content)
    except (AuthorcliError, MemoryError):
        raise
    except ImportError as error:
        raise plugins.find("reader", kind).broken(repr(error)) from error
    except RecursionError as error:
        raise too_deep(name) from error
    # The libraries' errors on damaged input share no base class.
    except Exception as error:
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise AuthorcliError(
            f"{name} is a damaged {kind} file ({cause}); save it again."
        ) from error
    if not isinstance(extract, Extract):
        raise reader.broken("it did not return an Extract")
    return kind, extract


def _format_of(name: str, content: bytes) -> str:
    suffix = content_suffix(Path(name))
    named = _SYNONYMS.get(suffix[1:], suffix[1:])
    is_read = named == "text" or named in plugins.names("reader")
    if is_read and not plugins.find("reader", named).is_built_in:
        return named
    if content.startswith(b"PK\x03\x04"):
        from authorcli.reading.formats.office import zip_format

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
    # Whatever is RTF says so in its first bytes.
    return named if is_read and content and named != "rtf" else "text"
