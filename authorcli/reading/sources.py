"""Reading whatever a user names: a file, a folder, a table, a mailbox or standard input."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias, TypeVar

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.reading.documents import DEFAULT_READING, Document, Reading
from authorcli.reading.files import MAX_TABLE_BYTES, files_under, read_bytes, read_content
from authorcli.reading.formats.catalogue import read_any
from authorcli.reading.formats.mail import is_mailbox, messages_in
from authorcli.reading.tables import is_table, read_table
from authorcli.records import Failure
from authorcli.wording import some_of

Source: TypeAlias = str | os.PathLike[str]
Item = TypeVar("Item")


def holds_several(path: Path) -> bool:
    return is_table(path) or is_mailbox(path)


def read_file(name: str, reading: Reading = DEFAULT_READING) -> Document:
    content, stored = read_content(name)
    return reading.document(name, sha256(stored), *read_any(name, content)).require_words()


def read_source(source: Source, reading: Reading = DEFAULT_READING) -> Iterator[Document | Failure]:
    """Every text in one source. Only rows and messages can come back without words."""
    name = os.fspath(source)
    try:
        if name and Path(name).is_dir():
            files = list(files_under(Path(name), reading.skip))
            if not files:
                raise AuthorcliError(f"{name} holds no files; put the texts in it.")
            for path in files:
                inner = os.path.join(name, path.relative_to(name))  # noqa: PTH118 - keeps "./"
                yield from read_source(inner, reading)
        elif is_table(Path(name)):
            yield from read_table(name, reading)
        elif is_mailbox(Path(name)):
            yield from _read_mailbox(name, reading)
        else:
            yield read_file(name, reading)
    except AuthorcliError as error:
        yield Failure(name, str(error))


def read_batch(
    sources: Source | Iterable[Source], reading: Reading = DEFAULT_READING
) -> Iterator[Document | Failure]:
    """The texts to answer for. An unreadable one is a `Failure`, unless it is all there is."""
    names = names_of(sources)
    items = (_with_words(item) for name in names for item in read_source(name, reading))
    first = list(islice(items, 1))
    if len(names) == 1 and isinstance(first[0], Failure) and first[0].id == names[0]:
        raise AuthorcliError(first[0].error)
    return chain(first, items)


def read_texts(source: Source, reading: Reading = DEFAULT_READING) -> list[Document]:
    return require_all(read_batch(source, reading))


def names_of(sources: Source | Iterable[Source]) -> list[str]:
    given = [sources] if isinstance(sources, str | os.PathLike) else sources
    return [os.fspath(each) for each in given]


def require_all(items: Iterable[Item | Failure]) -> list[Item]:
    """Known texts are evidence, so one that cannot be read stops the command."""
    read = list(items)
    if failures := [item for item in read if isinstance(item, Failure)]:
        others = some_of([failure.id for failure in failures[1:]])
        also = f" (also unreadable: {others})." if others else "."
        raise AuthorcliError(failures[0].error.removesuffix(".") + also)
    return [item for item in read if not isinstance(item, Failure)]


def _read_mailbox(name: str, reading: Reading) -> Iterator[Document | Failure]:
    """A message is named `file#number`, and its author is its sender."""
    read_bytes(name, MAX_TABLE_BYTES)  # Holds the limit, and notes the file as an input.
    number = 0
    for number, (content, sender) in enumerate(messages_in(name), 1):
        place = f"{name}#{number}"
        try:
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
