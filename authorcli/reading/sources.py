"""Reading whatever a user names: a file, a folder, a table, a mailbox or standard input."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.reading.documents import DEFAULT_READING, Document, Reading
from authorcli.reading.extract import Extract
from authorcli.reading.files import file_sha256, read_content
from authorcli.reading.folders import files_under
from authorcli.reading.formats.catalogue import read_any
from authorcli.reading.formats.mail import is_mailbox, messages_in
from authorcli.reading.given import Source, Text, Texts, TypedPath, each_of
from authorcli.reading.limits import MAX_MAILBOX_BYTES, MAX_TEXT_BYTES, too_large
from authorcli.reading.tables import is_table, read_table
from authorcli.records import Failure
from authorcli.wording import some_of

Item = TypeVar("Item")


def holds_several(path: Path) -> bool:
    return is_table(path) or is_mailbox(path)


def read_file(name: str, reading: Reading = DEFAULT_READING) -> Document:
    content, stored = read_content(name)
    return reading.document(name, sha256(stored), *read_any(name, content)).require_words()


def read_source(
    source: Source | Text, reading: Reading = DEFAULT_READING
) -> Iterator[Document | Failure]:
    """Every text in one source. Only rows and messages can come back without words."""
    name = source.id or "text" if isinstance(source, Text) else os.fspath(source)
    try:
        if isinstance(source, Text):
            yield _read_string(name, source.text, reading)
        elif not name:
            raise AuthorcliError("A path is empty; give a file or a folder.")
        elif os.path.isdir(name):  # noqa: PTH112 - Path's raises for an overlong name
            yield from _read_folder(name, reading)
        elif is_table(Path(name)):
            yield from read_table(name, reading)
        elif is_mailbox(Path(name)):
            yield from _read_mailbox(name, reading)
        else:
            yield read_file(name, reading)
    except AuthorcliError as error:
        yield Failure(name, str(error))


def read_batch(texts: Texts, reading: Reading = DEFAULT_READING) -> Iterator[Document | Failure]:
    """The texts to answer for. An unreadable one is a `Failure`, unless it is all there is."""
    given = each_of(texts)
    opening = list(islice(given, 2))
    items = (
        _with_words(item) for each in chain(opening, given) for item in read_source(each, reading)
    )
    first = list(islice(items, 1))
    match opening, first:
        case [only], [Failure(name, error)] if isinstance(only, Text) or name == only:
            raise AuthorcliError(error)
    return chain(first, items)


def read_texts(source: Source, reading: Reading = DEFAULT_READING) -> list[Document]:
    return require_all(read_batch(TypedPath(os.fspath(source)), reading))


def require_all(items: Iterable[Item | Failure]) -> list[Item]:
    """Known texts are evidence, so one that cannot be read stops the command."""
    read = list(items)
    if failures := [item for item in read if isinstance(item, Failure)]:
        others = some_of([failure.id for failure in failures[1:]])
        also = f" (also unreadable: {others})." if others else "."
        raise AuthorcliError(failures[0].error.removesuffix(".") + also)
    return [item for item in read if not isinstance(item, Failure)]


def _read_string(name: str, text: str, reading: Reading) -> Document:
    if len(content := text.encode(errors="surrogatepass")) > MAX_TEXT_BYTES:
        raise too_large(name, MAX_TEXT_BYTES)
    return reading.document(name, sha256(content), "text", Extract(text)).require_words()


def _read_folder(name: str, reading: Reading) -> Iterator[Document | Failure]:
    path = None
    for path in files_under(Path(name), reading.skip):
        inner = os.path.join(name, path.relative_to(name))  # noqa: PTH118 - keeps "./"
        yield from read_source(inner, reading)
    if not path:
        raise AuthorcliError(f"{name} holds no files; put the texts in it.")


def _read_mailbox(name: str, reading: Reading) -> Iterator[Document | Failure]:
    """A message is named `file#number`, and its author is its sender."""
    file_sha256(name, MAX_MAILBOX_BYTES)  # Holds the limit, and notes the file as an input.
    number = 0
    for number, (content, sender) in enumerate(messages_in(name), 1):
        place = f"{name}#{number}"
        try:
            if len(content) > MAX_TEXT_BYTES:
                raise too_large(place, MAX_TEXT_BYTES)
            extract = read_any(place, content, "eml")[1]
            yield replace(reading.document(place, sha256(content), "mbox", extract), author=sender)
        except AuthorcliError as error:
            yield Failure(place, str(error))
    if not number:
        raise AuthorcliError(f"{name} holds no messages; give an uncompressed mbox file.")


def _with_words(item: Document | Failure) -> Document | Failure:
    try:
        return item if isinstance(item, Failure) else item.require_words()
    except AuthorcliError as error:
        return Failure(item.id, str(error))
