"""A file's bytes or text, within a limit, and the record of which files were read."""

import gzip
import hashlib
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO, cast

import chardet

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.reading.limits import MAX_TABLE_BYTES, MAX_TEXT_BYTES, too_large

STDIN = "-"
_CHUNK_BYTES = 1 << 20
_SAMPLE_CHUNKS = 4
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


def note_input(name: str, digest: str) -> str:
    if (hashes := _hashes_of_inputs.get()) is not None:
        hashes[name] = digest
    return digest


def read_unnoted(name: str, limit: int) -> bytes:
    with _opened(name, limit) as file:
        is_measured = name != STDIN and Path(name).is_file()
        return file.read() if is_measured else _up_to(name, file, limit)


def read_bytes(name: str, limit: int) -> bytes:
    content = read_unnoted(name, limit)
    note_input(name, sha256(content))
    return content


def file_sha256(name: str, limit: int = sys.maxsize) -> str:
    """For a file that is too large to hold, and so must be one that can be read again."""
    if Path(name).exists() and not Path(name).is_file():
        raise AuthorcliError(f"{name} is a pipe or device; save its content as a file.")
    with _opened(name, limit) as file:
        digest = hashlib.file_digest(cast("io.BufferedReader", file), "sha256")
    return note_input(name, digest.hexdigest())


def read_content(name: str, limit: int = MAX_TEXT_BYTES) -> tuple[bytes, bytes]:
    """A file's bytes after any gunzipping, and as stored."""
    stored = read_bytes(name, limit)
    with _unzipped(name, io.BytesIO(stored)) as file:
        return _up_to(name, file, limit), stored


def read_text(name: str, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(name, read_content(name, limit)[0]).removeprefix("\ufeff")


def read_lines(name: str) -> Iterator[str]:
    """A table's lines with their ends, of which only a few are ever in memory."""
    file_sha256(name, MAX_TABLE_BYTES)
    with _opened(name) as stored, _unzipped(name, stored) as file, _decoding(name):
        encoding = _encoding(name, _telling_sample(name, file))
        file.seek(0)
        lines = io.TextIOWrapper(file, encoding, newline="")
        yield lines.readline().removeprefix("\ufeff")
        yield from lines


def decode(name: str, content: bytes) -> str:
    with _decoding(name):
        return content.decode(_encoding(name, content))


def unreadable(name: str, error: Exception) -> AuthorcliError:
    if isinstance(error, FileNotFoundError):
        return AuthorcliError(f"{name} does not exist; check the path.")
    cause = getattr(error, "strerror", None) or error
    return AuthorcliError(f"{name} cannot be read ({cause}); check the file and its permissions.")


@contextmanager
def _opened(name: str, limit: int = sys.maxsize) -> Iterator[IO[bytes]]:
    try:
        if name == STDIN:
            yield sys.stdin.buffer
            return
        with Path(name).open("rb") as file:
            if Path(name).stat().st_size > limit:
                raise too_large(name, limit)
            yield file
    except OSError as error:
        raise unreadable(name, error) from error


@contextmanager
def _unzipped(name: str, stored: IO[bytes]) -> Iterator[IO[bytes]]:
    try:
        yield cast("IO[bytes]", gzip.open(stored)) if name.lower().endswith(".gz") else stored  # noqa: SIM115
    except (OSError, EOFError, zlib.error) as error:
        raise unreadable(name, error) from error


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise AuthorcliError(
            f"{name} is damaged text ({error}); save it again as UTF-8."
        ) from error


def _encoding(name: str, content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)["encoding"]
    if not found:
        raise AuthorcliError(
            f"{name} is a binary file of a type that is not read; save it as DOCX, PDF or plain "
            "text."
        )
    return found


def _up_to(name: str, file: IO[bytes], limit: int) -> bytes:
    content = io.BytesIO()
    while chunk := file.read(_CHUNK_BYTES):
        content.write(chunk)
        if content.tell() > limit:
            raise too_large(name, limit)
    return content.getvalue()


def _telling_sample(name: str, file: IO[bytes]) -> bytes:
    """The first chunk, and the first that are not ASCII. Reading to the end holds the limits."""
    sample: list[bytes] = []
    unbroken = 0
    while chunk := file.read(_CHUNK_BYTES):
        unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
        if unbroken > MAX_TEXT_BYTES:
            raise too_large(name, MAX_TEXT_BYTES, "has a row that is")
        if file.tell() > MAX_TABLE_BYTES:
            raise too_large(name, MAX_TABLE_BYTES)
        if not sample or (len(sample) < _SAMPLE_CHUNKS and not chunk.isascii()):
            sample.append(chunk)
    return b"".join(sample)
