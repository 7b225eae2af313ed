"""Texts labelled by author, in any of the corpus layouts."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from authorcli.arrays import Ints
from authorcli.errors import AuthorcliError
from authorcli.file_names import spelled
from authorcli.hashing import sha256
from authorcli.reading.documents import DEFAULT_READING, Document, Reading
from authorcli.reading.folders import entries
from authorcli.reading.given import Labelled, Source, Text, Texts, each_of, name_of
from authorcli.reading.sources import holds_several, read_source, require_all
from authorcli.records import Failure, Notice
from authorcli.wording import some_of

KNOWN_AUTHOR = "-"
_LAYOUTS = (
    "a folder with one subfolder per author, a folder of Author_Title.txt files, "
    "a mailbox, or a JSONL or CSV table with 'author' and 'text'"
)


@dataclass(frozen=True)
class Corpus:
    documents: list[Document]
    warnings: tuple[Notice, ...] = ()

    @property
    def authors(self) -> list[str]:
        return sorted({each.author for each in self.documents if each.author})

    def author_numbers(self) -> Ints:
        """Each document's author, as a place in `authors`."""
        numbers = {author: number for number, author in enumerate(self.authors)}
        return np.array([numbers[each.author or ""] for each in self.documents])

    @property
    def sha256(self) -> str:
        return sha256("\n".join(f"{each.author}\t{each.sha256}" for each in self.documents))


def read_corpus(given: Labelled, reading: Reading = DEFAULT_READING) -> Corpus:
    """A corpus in which every text has an author, and which has at least two."""
    corpus, source = read_labelled(given, reading), name_of(given)
    if unlabelled := [each for each in corpus.documents if not each.author]:
        raise AuthorcliError(f"{unlabelled[0].id} in {source} has no 'author'; give every row one.")
    if len(authors := corpus.authors) < 2:
        held = f"only one author, {authors[0]}" if authors else "no texts"
        raise AuthorcliError(
            f"{source} has {held}; add another candidate, or use `authorcli verify` for one author."
        )
    spellings: dict[str, str] = {}
    for author in authors:
        if (other := spellings.setdefault(_plain_spelling(author), author)) != author:
            raise AuthorcliError(
                f"{source} has the authors '{other}' and '{author}'; "
                "spell one person one way, or two people more distinctly."
            )
    return corpus


def read_reference_texts(source: Labelled, reading: Reading = DEFAULT_READING) -> Corpus:
    """Other writers' texts: a corpus, or loose files that name no author."""
    if isinstance(source, Mapping):
        return read_labelled(source, reading)
    path = Path(source)
    held = entries(path) if path.is_dir() else [path]
    prefixes = {each.name.partition("_")[0] if "_" in each.name[1:] else "" for each in held}
    is_stylo = len(prefixes) > 1 and "" not in prefixes
    if is_stylo or any(each.is_dir() for each in held) or all(map(holds_several, held)):
        return read_labelled(source, reading)
    return _with_words(require_all(read_source(source, reading)), [])


def author_by_place(corpus: Path, document: Document) -> str:
    """Whom `read_labelled` or `read_known` would take for the author of a text found there."""
    if document.author or not corpus.is_dir():
        return document.author or KNOWN_AUTHOR
    first, *deeper = Path(document.id).relative_to(corpus).parts
    return first if deeper else first.partition("_")[0] if "_" in first else corpus.resolve().name


def read_labelled(source: Labelled, reading: Reading = DEFAULT_READING) -> Corpus:
    if isinstance(source, Mapping):
        items = (_named(each_of(own, name), name, name, reading) for name, own in source.items())
        return _with_words(require_all(chain.from_iterable(items)), [])
    path, warnings = Path(source), []
    if path.is_dir():
        held = entries(path, reading.skip)
        folders = [each for each in held if each.is_dir()]
        loose = [each for each in held if not each.is_dir()]
        if folders and loose:
            names = [each.name for each in loose]
            warnings.append(_left_out("outside-author-folders", "in no author's folder", names))
        if not held:
            raise AuthorcliError(f"{source} holds no files; a corpus is {_LAYOUTS}.")
        documents = require_all(
            item for each in folders or loose for item in _by_author(each, reading)
        )
    elif path.exists() and not holds_several(path):
        raise AuthorcliError(f"{source} is not a corpus; give {_LAYOUTS}.")
    else:
        documents = require_all(read_source(source, reading))
    return _with_words(documents, warnings)


def read_known(texts: Texts, reading: Reading = DEFAULT_READING) -> Corpus:
    """One author's texts, who is named after their folder unless the texts name them."""
    given = list(each_of(texts, "known text"))
    path = given[0] if len(given) == 1 and isinstance(given[0], str) else None
    source = path or "The known writing"
    items = (item for each in given for item in read_source(each, reading))
    known = _with_words(require_all(_one_writer(items, source)), [])
    if not known.documents:
        raise AuthorcliError(f"{source} has no text with words of its own; give the known texts.")
    name = Path(path).resolve().name if path and Path(path).is_dir() else KNOWN_AUTHOR
    author = next(iter(known.authors), spelled(name))
    return replace(known, documents=[replace(each, author=author) for each in known.documents])


def _one_writer(items: Iterable[Document | Failure], name: Source) -> list[Document | Failure]:
    """A mailbox holds the mail that its owner received, too."""
    read = list(items)
    named = sorted({each.author for each in read if isinstance(each, Document) and each.author})
    if len(set(map(_plain_spelling, named))) > 1:
        raise AuthorcliError(
            f"{name} should hold one author's texts, but names {some_of(named)}; keep only that "
            "author's messages or rows."
        )
    return read


def _with_words(documents: list[Document], warnings: list[Notice]) -> Corpus:
    if wordless := [each.id for each in documents if not each.has_words]:
        warnings.append(_left_out("no-words", "without words of their own", wordless))
    return Corpus([each for each in documents if each.has_words], tuple(warnings))


def _by_author(path: Path, reading: Reading) -> Iterator[Document | Failure]:
    """An author's folder, an `Author_Title` file, or a table or mailbox of its own authors."""
    author = path.name if path.is_dir() else path.name.partition("_")[0]
    if not path.is_dir() and holds_several(path):
        yield from read_source(path, reading)
    elif not path.is_dir() and author in ("", path.name):
        raise AuthorcliError(f"{path} names no author; a corpus is {_LAYOUTS}.")
    else:
        yield from _named([path], author, path, reading)


def _named(
    sources: Iterable[Source | Text], author: str, place: Source, reading: Reading
) -> Iterator[Document | Failure]:
    legible = spelled(author).encode(errors="backslashreplace").decode()
    name = unicodedata.normalize("NFC", legible).strip()
    for item in _one_writer((one for each in sources for one in read_source(each, reading)), place):
        yield item if isinstance(item, Failure) else replace(item, author=name)


def _plain_spelling(author: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", author).casefold().split()).strip(".,;")


def _left_out(code: str, reason: str, names: list[str]) -> Notice:
    return Notice(code, f"Left out as {reason}: {some_of(names)}.")
