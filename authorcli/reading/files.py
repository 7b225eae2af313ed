"""Finding files, and turning their bytes into text."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import chardet

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256

STDIN = "-"
MAX_TEXT_BYTES = 50 << 20
MAX_TABLE_BYTES = 1 << 30
_CHUNK_BYTES = 1 << 20
_CLUTTER = (".ds_store", "._*", "thumbs.db", "~$*", "__macosx", ".authorcli")
_HIDDEN = (".*", "*~", "desktop.ini")
_hashes_of_inputs: ContextVar[dict[str, str] | None] = ContextVar("inputs", default=None)


@contextmanager
def noting_inputs() -> Iterator[dict[str, str]]:
    """The SHA-256 of every file that is read meanwhile, by name."""
    hashes: dict[str, str] = {}
    previous = _hashes_of_inputs.set(hashes)
    try:
        yield hashes
    finally:
        _hashes_of_inputs.reset(previous)


def content_suffix(path: Path) -> str:
    """The suffix that names the format, looking through `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def entries(folder: Path, skip: Callable[[Path], None] | None = None) -> list[Path]:
    """What a folder holds, in order, without system clutter. Hidden files are told to `skip`."""
    try:
        paths = [each for each in sorted(folder.iterdir()) if not _matches(each, _CLUTTER)]
    except OSError as error:
        raise _unreadable(str(folder), error) from error
    for path in paths:
        if skip and _matches(path, _HIDDEN):
            skip(path)
    return [each for each in paths if not _matches(each, _HIDDEN)]


def files_under(
    folder: Path, skip: Callable[[Path], None] | None = None, seen: set[str] | None = None
) -> Iterator[Path]:
    """Every file at any depth. Links are followed, and no folder is visited twice."""
    seen = set() if seen is None else seen
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    for path in entries(folder, skip):
        yield from files_under(path, skip, seen) if path.is_dir() else [path]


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
    if opener is open and (hashes := _hashes_of_inputs.get()) is not None:
        hashes[name] = sha256(content.getbuffer())
    return content.getvalue()


def read_content(name: str, limit: int = MAX_TEXT_BYTES) -> tuple[bytes, bytes]:
    """A file's bytes after any gunzipping, and as stored."""
    stored = read_bytes(name, limit)
    return read_bytes(name, limit, gzip.open) if name.lower().endswith(".gz") else stored, stored


def read_text(name: str, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(name, read_content(name, limit)[0]).removeprefix("\ufeff")


def decode(name: str, content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)
    try:
        if found["encoding"]:
            return content.decode(found["encoding"])
    except UnicodeError as error:
        raise AuthorcliError(
            f"{name} is damaged text ({error}); save it again as UTF-8."
        ) from error
    raise AuthorcliError(
        f"{name} is a binary file of a type that is not read; save it as DOCX, PDF or plain text."
    )


def _matches(path: Path, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path.name.lower(), each) for each in patterns)


def _unreadable(name: str, error: Exception) -> AuthorcliError:
    if isinstance(error, FileNotFoundError):
        return AuthorcliError(f"{name} does not exist; check the path.")
    cause = getattr(error, "strerror", None) or error
    return AuthorcliError(f"{name} cannot be read ({cause}); check the file and its permissions.")
