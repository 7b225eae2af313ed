"""Reading whatever a user names: a file, a folder, an archive, a table, a conversation or stdin."""

import mimetypes
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from authorcli.errors import AuthorcliError
from authorcli.reading.documents import DEFAULT_READING, Document, Reading, text_sha256
from authorcli.reading.extract import Extract
from authorcli.reading.files import File
from authorcli.reading.folders import files_under
from authorcli.reading.formats.catalogue import (
    ARCHIVE,
    CHATS,
    MAIL,
    SEVERAL_TEXTS,
    SLACK_USERS,
    TABLES,
    damage_named,
    extract_from,
    format_of,
)
from authorcli.reading.given import Source, Text
from authorcli.reading.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES, too_large
from authorcli.records import Failure
from authorcli.wording import some_of

Item = TypeVar("Item")

_MAIL_INDEX = re.compile(
    r"dovecot.*|courier.*|maildir(folder|size)|subscriptions|table_of_contents|.*\.(msf|plist)",
    re.IGNORECASE,
)
_CHAT_FURNITURE = (".json", ".css", ".js", ".vcf", ".opus", ".webp", ".tgs", ".m4a", ".heic")


class Found(NamedTuple):
    file: File
    format: str | Failure


@contextmanager
def files_in(name: str, reading: Reading) -> Iterator[list[Found]]:
    """The files that a path stands for, without the pictures and indexes beside a conversation."""
    if not name:
        raise AuthorcliError("A path is empty; give a file or a folder.")
    if os.path.isdir(name):  # noqa: PTH112 - Path's raises for an overlong name
        inner = (each.relative_to(name) for each in files_under(Path(name), reading.skip))
        files = [File(os.path.join(name, each), each.parts) for each in inner]  # noqa: PTH118 - keeps "./"
    else:
        files = [File.at(name)]
    with ExitStack() as archives:
        found = [each for file in files for each in _unpacked(_identify(file), archives, reading)]
        if not found:
            raise AuthorcliError(f"{name} holds no files; put the texts in it.")
        yield _without_companions(found, reading)


def read_files(
    found: Sequence[Found], reading: Reading
) -> Iterator[tuple[Found, Document | Failure]]:
    """Every text, with the file that holds it. Only rows and messages can be without words."""
    conversations = None
    for each in found:
        file, kind = each
        try:
            if isinstance(kind, Failure):
                yield each, kind
            elif kind not in SEVERAL_TEXTS:
                yield each, _read_one(file, kind, reading)
            elif kind in TABLES:
                from authorcli.reading.tables import read_table

                with damage_named(file.name, kind):
                    yield from ((each, row) for row in read_table(file, kind, reading))
            else:
                from authorcli.reading.conversations.messages import Conversations

                user_lists = (one.file for one in found if one.format == SLACK_USERS)
                conversations = conversations or Conversations(reading, user_lists)
                with damage_named(file.name, kind):
                    yield from ((each, message) for message in conversations.read(file, kind))
        except AuthorcliError as error:
            yield each, Failure(file.name, str(error))


def read_source(
    source: Source | Text, reading: Reading = DEFAULT_READING
) -> Iterator[Document | Failure]:
    name = source.id or "text" if isinstance(source, Text) else os.fspath(source)
    try:
        if isinstance(source, Text):
            yield _read_string(name, source.text, reading)
        else:
            with files_in(name, reading) as found:
                yield from (item for _, item in read_files(found, reading))
    except AuthorcliError as error:
        yield Failure(name, str(error))


def read_file(name: str, reading: Reading = DEFAULT_READING) -> Document:
    """A file that must hold one text."""
    first, *others = require_all(read_source(name, reading))
    if others:
        raise AuthorcliError(f"{name} holds {len(others) + 1} texts; give one.")
    return first.require_words()


def require_all(items: Iterable[Item | Failure]) -> list[Item]:
    """Known texts are evidence, so one that cannot be read stops the command."""
    read = list(items)
    if failures := [item for item in read if isinstance(item, Failure)]:
        others = some_of([failure.id for failure in failures[1:]])
        also = f" (also unreadable: {others})." if others else "."
        raise AuthorcliError(failures[0].error.removesuffix(".") + also)
    return [item for item in read if not isinstance(item, Failure)]


def _identify(file: File) -> Found:
    try:
        return Found(file, format_of(file))
    except AuthorcliError as error:
        return Found(file, Failure(file.name, str(error)))


def _unpacked(found: Found, archives: ExitStack, reading: Reading) -> list[Found]:
    if found.format != ARCHIVE:
        return [found]
    from authorcli.reading.formats.packages import members

    name = found.file.name
    try:
        with damage_named(name, ARCHIVE):
            inner = list(map(_identify, members(found.file, archives, reading.skip)))
        if any(each.format in CHATS for each in inner):
            # Whatever else an exported chat holds was attached to it, and may be anybody's.
            is_chat = [each.format in CHATS for each in inner]
            inner = _kept(inner, is_chat, "an attachment to a chat", reading)
        if sum(each.file.unpacked_size for each in inner) > MAX_ARCHIVE_BYTES:
            raise too_large(name, MAX_ARCHIVE_BYTES, "unpacks to")
        if nested := [each.file.name for each in inner if each.format == ARCHIVE]:
            raise AuthorcliError(f"{nested[0]} is an archive inside an archive; unpack it.")
    except AuthorcliError as error:
        return [Found(found.file, Failure(name, str(error)))]
    return inner


def _without_companions(found: list[Found], reading: Reading) -> list[Found]:
    formats = {each.format for each in found}
    if not formats & (CHATS | MAIL):
        return found

    def is_companion(file: File) -> bool:
        if formats & MAIL and _MAIL_INDEX.fullmatch(Path(file.name).name):
            return True
        is_media = (mimetypes.guess_type(file.name)[0] or "").startswith(
            ("image", "audio", "video")
        )
        return bool(formats & CHATS) and (is_media or file.suffix in _CHAT_FURNITURE)

    wanted = [each.format in CHATS | MAIL or not is_companion(each.file) for each in found]
    return _kept(found, wanted, "no part of the messages", reading)


def _kept(found: list[Found], wanted: list[bool], reason: str, reading: Reading) -> list[Found]:
    names = [each.file.name for each, is_wanted in zip(found, wanted, strict=True) if not is_wanted]
    if names and reading.skip:
        reading.skip(some_of(names), reason)
    return [each for each, is_wanted in zip(found, wanted, strict=True) if is_wanted]


def _read_string(name: str, text: str, reading: Reading) -> Document:
    if len(text.encode(errors="surrogatepass")) > MAX_TEXT_BYTES:
        raise too_large(name, MAX_TEXT_BYTES)
    return reading.document(name, text_sha256(text), "text", Extract(text)).require_words()


def _read_one(file: File, kind: str, reading: Reading) -> Document:
    content, digest = file.content()
    document = reading.document(file.name, digest, kind, extract_from(file.name, content, kind))
    return document if kind in MAIL else document.require_words()
