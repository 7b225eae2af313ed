"""Reading whatever a user names: a file, a folder, a table or standard input."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias, TypeVar

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.reading.documents import Cleaner, Document
from authorcli.reading.files import files_under, read_text
from authorcli.reading.normalise import normalise
from authorcli.reading.tables import is_table, read_table
from authorcli.records import Failure
from authorcli.wording import some_of

Source: TypeAlias = str | os.PathLike[str]
Item = TypeVar("Item")


def read_file(name: str, clean: Cleaner = normalise) -> Document:
    text, stored = read_text(name)
    return Document(name, clean(text), sha256(stored)).require_words()


def read_source(source: Source, clean: Cleaner = normalise) -> Iterator[Document | Failure]:
    """Every text in one source. Only a table's rows can come back without words."""
    name = os.fspath(source)
    try:
        if name and Path(name).is_dir():
            files = list(files_under(Path(name)))
            if not files:
                raise AuthorcliError(f"{name} holds no files; put the texts in it.")
            for path in files:
                inner = os.path.join(name, path.relative_to(name))  # noqa: PTH118 - keeps "./"
                yield from read_source(inner, clean)
        elif is_table(Path(name)):
            yield from read_table(name, clean)
        else:
            yield read_file(name, clean)
    except AuthorcliError as error:
        yield Failure(name, str(error))


def read_batch(
    sources: Source | Iterable[Source], clean: Cleaner = normalise
) -> Iterator[Document | Failure]:
    """The texts to answer for. An unreadable one is a `Failure`, unless it is all there is."""
    names = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    items = (_with_words(item) for name in names for item in read_source(name, clean))
    first = list(islice(items, 1))
    if len(names) == 1 and isinstance(first[0], Failure) and first[0].id == os.fspath(names[0]):
        raise AuthorcliError(first[0].error)
    return chain(first, items)


def read_texts(source: Source) -> list[Document]:
    return require_all(read_batch(source))


def require_all(items: Iterable[Item | Failure]) -> list[Item]:
    """Known texts are evidence, so one that cannot be read stops the command."""
    read = list(items)
    if failures := [item for item in read if isinstance(item, Failure)]:
        others = some_of([failure.id for failure in failures[1:]])
        also = f" (also unreadable: {others})." if others else "."
        raise AuthorcliError(failures[0].error.removesuffix(".") + also)
    return [item for item in read if not isinstance(item, Failure)]


def _with_words(item: Document | Failure) -> Document | Failure:
    try:
        return item if isinstance(item, Failure) else item.require_words()
    except AuthorcliError as error:
        return Failure(item.id, str(error))
