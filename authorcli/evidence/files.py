"""From a file's bytes to its text, within a limit, and the record of which files were read."""

import gzip
import hashlib
import io
import os
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, Self, TypeAlias, cast

from chardet import EncodingEra, detect

from authorcli.errors import AuthorcliError
from authorcli.evidence.limits import MAX_TABLE_BYTES, MAX_TEXT_BYTES, too_deep, too_large
from authorcli.records import Removal
from authorcli.runtime.hashing import sha256

STDIN = "-"
_CHUNK_BYTES = 1 << 20
_SAMPLE_CHUNKS = 4
_OPENING_BYTES = 50_000
# Mainframe and printer code pages would only ever be mistaken for UTF-8 with a damaged byte.
_ERAS = EncodingEra.ALL & ~(EncodingEra.MAINFRAME | EncodingEra.LEGACY_REGIONAL)
_hashes_of_inputs: ContextVar[dict[str, str] | None] = ContextVar("inputs", default=None)
Source: TypeAlias = str | os.PathLike[str]


class Envelope(NamedTuple):
    """Who sent a message, and when."""

    sender: str | None = None
    time: str | None = None
    message_id: str | None = None
    work: str | None = None
    """The thread or the day that it belongs to."""
    sender_name: str | None = None
    """Where `sender` is an address."""
    is_mail: bool = False


@dataclass(frozen=True)
class Extract:
    text: str
    removed: tuple[Removal, ...] = ()
    envelope: Envelope | None = None

    def noting(self, kind: str, gone: str) -> Self:
        """The same text, with a record of other words that the file held."""
        words = len(gone.split())
        return replace(self, removed=(*self.removed, Removal(kind, words))) if words else self

    def cut_to(self, kept: str, kind: str) -> Self:
        """The shorter text, with a record of how many words went."""
        if kept == self.text:
            return self
        words = len(self.text.split()) - len(kept.split())
        return replace(
            self, text=kept, removed=(*self.removed, *[Removal(kind, words)] * (words > 0))
        )


@contextmanager
def noting_inputs() -> Iterator[dict[str, str]]:
    """The SHA-256 of every file that is read meanwhile, by name."""
    hashes: dict[str, str] = {}
    previous = _hashes_of_inputs.set(hashes)
    try:
        yield hashes
    finally:
        _hashes_of_inputs.reset(previous)


@dataclass(frozen=True)
class File:
    """A file on disk or in an archive. Evidence is only ever opened to read."""

    name: str
    place: tuple[str, ...] = ()
    """Its path inside the folder or archive that the user named."""
    member: Callable[[], IO[bytes]] | None = None
    """Opens a file that is not on disk."""
    unpacked_size: int = 0
    """Of a file in an archive."""

    @classmethod
    def at(cls, name: str, limit: int = MAX_TEXT_BYTES) -> "File":
        """A pipe can be read only once, so its content is kept."""
        if name != STDIN and (os.path.isfile(name) or not os.path.exists(name)):  # noqa: PTH110, PTH113 - Path's raise for an overlong name
            return cls(name)
        return cls(name, member=partial(io.BytesIO, read_bytes(name, limit)))

    @property
    def suffix(self) -> str:
        return content_suffix(Path(self.name))

    def opening(self) -> bytes:
        """Enough of the content to tell its format."""
        with self.open() as file:
            return file.read(_OPENING_BYTES)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Gunzipped, if its name says so."""
        with self._stored() as stored, _unzipped(self.name, stored) as file:
            yield file

    def note(self, limit: int) -> None:
        """Record a file that is read piece by piece as an input, unless it is over the limit."""
        if not self.member:
            file_sha256(self.name, limit)

    def content(self, limit: int = MAX_TEXT_BYTES) -> tuple[bytes, str]:
        """The bytes after any gunzipping, and the SHA-256 of those that are stored."""
        with self._stored(limit) as file:
            stored = _up_to(self.name, file, limit)
        digest = sha256(stored) if self.member else note_input(self.name, sha256(stored))
        if not self.name.lower().endswith(".gz"):
            return stored, digest
        with _unzipped(self.name, io.BytesIO(stored)) as file:
            return _up_to(self.name, file, limit), digest

    def lines(self) -> Iterator[str]:
        """With their ends. Only a few are ever in memory."""
        self.note(MAX_TABLE_BYTES)
        with self.open() as file, _decoding(self.name):
            encoding = _encoding(self.name, _telling_sample(self.name, file))
            file.seek(0)
            lines = io.TextIOWrapper(file, encoding, newline="")
            yield lines.readline().removeprefix("\ufeff")
            yield from lines

    def _stored(self, limit: int = sys.maxsize) -> AbstractContextManager[IO[bytes]]:
        return self.member() if self.member else _opened(self.name, limit)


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


def read_text(name: str, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(name, File.at(name, limit).content(limit)[0]).removeprefix("\ufeff")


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
            if sys.stdin is None:
                raise AuthorcliError("Standard input is closed; pipe a text in, or name a file.")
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
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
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
    guess = detect(content, encoding_era=_ERAS, max_bytes=len(content) + 1, prefer_superset=True)
    if not (found := guess["encoding"]):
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


@contextmanager
def damage_named(name: str, kind: str) -> Iterator[None]:
    """The libraries' errors on damaged input share no base class."""
    try:
        yield
    except (AuthorcliError, MemoryError, ImportError):
        raise
    except RecursionError as error:
        raise too_deep(name) from error
    except Exception as error:
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise AuthorcliError(
            f"{name} is a damaged {kind} file ({cause}); save it again."
        ) from error
