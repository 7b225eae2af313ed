"""Finding files, and turning their bytes into text."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import chardet

from authorcli.errors import AuthorcliError

STDIN = "-"
MAX_TEXT_BYTES = 50 << 20
MAX_TABLE_BYTES = 1 << 30
_CHUNK_BYTES = 1 << 20
_CLUTTER = (".*", "~$*", "*~", "thumbs.db", "desktop.ini", "__macosx")
# These decode as text, but their markup would be analysed as the writer's style.
_MARKUP_SUFFIXES = {".eml", ".htm", ".html", ".json", ".mbox", ".pdf", ".rtf", ".xml"}


def content_suffix(path: Path) -> str:
    """The suffix that names the format, looking through `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def entries(folder: Path) -> list[Path]:
    """What a folder holds, in order, without hidden files and system clutter."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(str(folder), error) from error
    return [path for path in paths if not any(fnmatch(path.name.lower(), c) for c in _CLUTTER)]


def files_under(folder: Path, seen: set[str] | None = None) -> Iterator[Path]:
    """Every file at any depth. Links are followed, and no folder is visited twice."""
    seen = set() if seen is None else seen
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    for path in entries(folder):
        yield from files_under(path, seen) if path.is_dir() else [path]


def read_bytes(name: str, limit: int, opener: Callable[[str, str], Any] = open) -> bytes:
    content = io.BytesIO()
    try:
        with nullcontext(sys.stdin.buffer) if name == STDIN else opener(name, "rb") as file:
            while content.tell() <= limit and (chunk := file.read(_CHUNK_BYTES)):
                content.write(chunk)
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(name, error) from error
    if content.tell() > limit:
        raise AuthorcliError(f"{name} is over the limit of {limit >> 20} MB; split it into parts.")
    return content.getvalue()


def read_text(name: str, limit: int = MAX_TEXT_BYTES) -> tuple[str, bytes]:
    """A file's text, and its bytes as stored."""
    stored = read_bytes(name, limit)
    content = read_bytes(name, limit, gzip.open) if name.lower().endswith(".gz") else stored
    if (suffix := content_suffix(Path(name))) in _MARKUP_SUFFIXES:
        raise AuthorcliError(f"{name} is a {suffix} file, not plain text; save it as plain text.")
    return _decode(name, content), stored


def _decode(name: str, content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)
    try:
        if found["encoding"]:
            return content.decode(found["encoding"])
    except UnicodeError as error:
        raise AuthorcliError(
            f"{name} is damaged text ({error}); save it again as UTF-8."
        ) from error
    raise AuthorcliError(f"{name} is a binary file, not text; save it as plain text.")


def _unreadable(name: str, error: Exception) -> AuthorcliError:
    if isinstance(error, FileNotFoundError):
        return AuthorcliError(f"{name} does not exist; check the path.")
    cause = getattr(error, "strerror", None) or error
    return AuthorcliError(f"{name} cannot be read ({cause}); check the file and its permissions.")
