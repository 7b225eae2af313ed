"""Reading whatever a user names: a text, a file, a folder, an archive, a table or a chat."""

import mimetypes
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence.documents import DEFAULT_READING, Document, Reading, text_sha256
from authorcli.evidence.files import Extract, File, Source, damage_named
from authorcli.evidence.folders import files_under
from authorcli.evidence.formats import catalogue
from authorcli.evidence.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES, too_large
from authorcli.records import Failure

_FEWEST_WORDS, _LONGEST_PATH = 8, 300
_FILE_NAME = re.compile(r"[^\n]*(\.[A-Za-z]\w{1,5}|[/\\])")
Item = TypeVar("Item")

_MAIL_INDEX = re.compile(
    r"dovecot.*|courier.*|maildir(folder|size)|subscriptions|table_of_contents|.*\.(msf|plist)",
    re.IGNORECASE,
)
_CHAT_FURNITURE = (".json", ".css", ".js", ".vcf", ".opus", ".webp", ".tgs", ".m4a", ".heic")


@dataclass(frozen=True)
class Text:
    """A string that is to be analysed, whatever it looks like."""

    text: str
    id: str | None = None
    """Else its place among the texts, as in `text 1`."""


class TypedPath(str):
    """A string that is a path, whatever it looks like. Unlike a `Path`, it keeps its spelling."""

    __slots__ = ()


Texts: TypeAlias = Source | Text | Iterable[Source | Text]
Labelled: TypeAlias = Source | Mapping[str, Texts]
"""A corpus on disk, or each author's texts."""


def as_paths(typed: Iterable[str]) -> list[TypedPath]:
    return list(map(TypedPath, typed))


def each_of(texts: Texts, label: str = "text") -> Iterator[str | Text]:
    """Each path as a string, and each text with an id."""
    several = [texts] if isinstance(texts, str | os.PathLike | Text) else texts
    for number, each in enumerate(several, 1):
        if not isinstance(each, Text | TypedPath | os.PathLike) and _is_prose(each):
            each = Text(each)
        if isinstance(each, Text):
            yield replace(each, id=each.id or f"{label} {number}")
        else:
            yield str(os.fspath(each))


def name_of(labelled: Labelled) -> str:
    return "The corpus" if isinstance(labelled, Mapping) else os.fspath(labelled)


def _is_prose(string: str) -> bool:
    """A mistyped path must be an error, and not a very short text."""
    words = len(string.split(maxsplit=_FEWEST_WORDS))
    is_sentence = words > 1 and string.rstrip()[-1] in ".!?…"
    is_writing = is_sentence or "\n" in string.strip() or words >= _FEWEST_WORDS
    looks_like_a_path = len(string) < _LONGEST_PATH and _FILE_NAME.fullmatch(string)
    return is_writing and not looks_like_a_path and not os.path.lexists(string)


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
            elif kind not in catalogue.SEVERAL_TEXTS:
                yield each, _read_one(file, kind, reading)
            elif kind in catalogue.TABLES:
                from authorcli.evidence.tables import read_table

                with damage_named(file.name, kind):
                    yield from ((each, row) for row in read_table(file, kind, reading))
            else:
                from authorcli.evidence.conversations.messages import Conversations

                user_lists = (one.file for one in found if one.format == catalogue.SLACK_USERS)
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
        return Found(file, catalogue.format_of(file))
    except AuthorcliError as error:
        return Found(file, Failure(file.name, str(error)))


def _unpacked(found: Found, archives: ExitStack, reading: Reading) -> list[Found]:
    if found.format != catalogue.ARCHIVE:
        return [found]
    from authorcli.evidence.formats.packages import members

    name = found.file.name
    try:
        with damage_named(name, catalogue.ARCHIVE):
            inner = list(map(_identify, members(found.file, archives, reading.skip)))
        if any(each.format in catalogue.CHATS for each in inner):
            # Whatever else an exported chat holds was attached to it, and may be anybody's.
            is_chat = [each.format in catalogue.CHATS for each in inner]
            inner = _kept(inner, is_chat, "an attachment to a chat", reading)
        if sum(each.file.unpacked_size for each in inner) > MAX_ARCHIVE_BYTES:
            raise too_large(name, MAX_ARCHIVE_BYTES, "unpacks to")
        if nested := [each.file.name for each in inner if each.format == catalogue.ARCHIVE]:
            raise AuthorcliError(f"{nested[0]} is an archive inside an archive; unpack it.")
    except AuthorcliError as error:
        return [Found(found.file, Failure(name, str(error)))]
    return inner


def _without_companions(found: list[Found], reading: Reading) -> list[Found]:
    formats = {each.format for each in found}
    if not formats & (catalogue.CHATS | catalogue.MAIL):
        return found

    def is_companion(file: File) -> bool:
        if formats & catalogue.MAIL and _MAIL_INDEX.fullmatch(Path(file.name).name):
            return True
        is_media = (mimetypes.guess_type(file.name)[0] or "").startswith(
            ("image", "audio", "video")
        )
        return bool(formats & catalogue.CHATS) and (is_media or file.suffix in _CHAT_FURNITURE)

    wanted = [
        each.format in catalogue.CHATS | catalogue.MAIL or not is_companion(each.file)
        for each in found
    ]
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
    document = reading.document(
        file.name, digest, kind, catalogue.extract_from(file.name, content, kind)
    )
    return document if kind in catalogue.MAIL else document.require_words()


def read_batch(
    texts: Texts,
    reading: Reading = DEFAULT_READING,
    read: Callable[[str | Text, Reading], Iterator[Document | Failure]] = read_source,
) -> Iterator[Document | Failure]:
    """The texts to answer for. An unreadable one is a `Failure`, unless it is all there is."""
    given = each_of(texts)
    opening = list(islice(given, 2))
    sources = (read(each, reading) for each in chain(opening, given))
    items = map(with_words, chain.from_iterable(sources))
    first = list(islice(items, 1))
    match opening, first:
        case [only], [Failure(name, error)] if isinstance(only, Text) or name == only:
            raise AuthorcliError(error)
    return chain(first, items)


def read_texts(source: Source, reading: Reading = DEFAULT_READING) -> list[Document]:
    return require_all(read_batch(TypedPath(os.fspath(source)), reading))


def with_words(item: Document | Failure) -> Document | Failure:
    try:
        return item if isinstance(item, Failure) else item.require_words()
    except AuthorcliError as error:
        return Failure(item.id, str(error))
