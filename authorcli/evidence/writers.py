"""Telling apart the writers of a source, and taking one writer's words from it."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document, Reading, joined
from authorcli.evidence.formats.catalogue import MAIL, SEVERAL_TEXTS
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.sources import (
    Found,
    Text,
    Texts,
    each_of,
    files_in,
    read_files,
    read_source,
    require_all,
    with_words,
)
from authorcli.records import Failure
from authorcli.runtime.storage import spelled

Names: TypeAlias = str | Sequence[str] | None
"""A writer's label, or the several that one writer goes by."""

_LISTED_WRITERS = 20
_A_PERIOD = re.compile(r"(19|20)\d\d([-_. ]\d\d?){0,2}")
_MAILDIR_FOLDERS = {"cur", "new", "tmp"}


class OtherTexts:
    """Each writer's first texts, up to a number of characters."""

    def __init__(self, characters: int) -> None:
        self.documents: list[Document] = []
        self._most, self._held = characters, Counter[str | None]()

    def add(self, document: Document) -> None:
        if self._held[document.author] < self._most:
            self._held[document.author] += len(document.text)
            self.documents.append(document)


def read_by_writer(
    texts: Texts, reading: Reading, author: Names = None
) -> dict[str, list[Document]]:
    """Each writer's texts, by the id of their pooled result."""
    given, by_writer = list(each_of(texts)), dict[str | None, list[Document]]()
    for each in require_all(chain.from_iterable(written_by(one, author, reading) for one in given)):
        by_writer.setdefault(each.author, []).append(each)
    whole = " ".join(each.id or "" if isinstance(each, Text) else each for each in given)
    return {(k or whole) if len(by_writer) > 1 else whole: own for k, own in by_writer.items()}


def pooled(
    by_writer: Mapping[str, list[Document]], formulas: Formulas
) -> Iterator[Document | Failure]:
    """Each writer's texts as one, without the given blocks or those that the writer repeats."""
    for name, own in by_writer.items():
        parts = Formulas.of(own).removed_from_all(list(map(formulas.removed_from, own)))
        yield with_words(joined(parts, name))


def written_by(
    source: str | Text,
    author: Names,
    reading: Reading,
    trusts_file_names: bool = False,
    others: OtherTexts | None = None,
) -> Iterator[Document | Failure]:
    """The source's texts, each labelled with its writer; or only those of the named writer.

    A source that names no writers at all is taken to be the named one's. `others` collects the
    texts of the writers who are not named.
    """
    if isinstance(source, Text):
        yield from read_source(source, reading)
        return
    wanted = [author] if isinstance(author, str) else list(author or ())
    try:
        with files_in(source, reading) as found:
            label_of = _labels(found, trusts_file_names)
            if any(plain_spelling(each) == plain_spelling(folder_name(source)) for each in wanted):
                label_of, wanted = {}, [*wanted, ""] if label_of else wanted
            names_writers = label_of or any(each.format in SEVERAL_TEXTS | MAIL for each in found)
            items = (
                (label_of.get(each.file.place), item) for each, item in read_files(found, reading)
            )
            if wanted and names_writers:
                yield from _selected(source, items, wanted, others)
            else:
                yield from (_labelled(item, label) for label, item in items)
    except AuthorcliError as error:
        yield Failure(source, str(error))


def one_writer(name: str, items: Iterable[Document | Failure], remedy: str) -> list[Document]:
    """Refuses texts that name several writers, such as a mailbox with the mail that came in."""
    kept, first, stream = list[Document | Failure](), None, iter(items)
    for item in stream:
        kept.append(item)
        if not (isinstance(item, Document) and item.author):
            continue
        if not is_one_writer(first := first or item, item):
            raise AuthorcliError(
                f"{name} should hold one author's texts, but holds those of "
                f"{_listed(_words_by_writer(chain(kept, stream)))}; {remedy}."
            )
    return require_all(kept)


def is_one_writer(first: Document, second: Document) -> bool:
    """One person may write from two addresses under one name."""
    return first.author == second.author or bool(_names_of(first) & _names_of(second))


def label_by_place(found: Found) -> str | None:
    """The folder that a file is in, else what precedes the underscore of `Author_Title`."""
    first, *deeper = found.file.place or ("",)
    label = first if deeper else first.partition("_")[0] if "_" in first else ""
    is_maildir = deeper and label in _MAILDIR_FOLDERS
    return None if is_maildir else legible(label) or None


def legible(name: str) -> str:
    text = spelled(name).encode(errors="backslashreplace").decode()
    return unicodedata.normalize("NFC", text).strip()


def folder_name(path: str) -> str:
    return legible(Path(path).resolve().name) if os.path.isdir(path) else ""  # noqa: PTH112


@lru_cache(1 << 16)
def plain_spelling(author: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", author).casefold().split()).strip(".,;")


def _labels(found: Sequence[Found], trusts_file_names: bool) -> dict[tuple[str, ...], str]:
    """Each file's writer, if the files are laid out as a corpus is. Years are no writers."""
    in_folders = [each for each in found if len(each.file.place) > 1]
    labels = {
        each.file.place: label
        for each in in_folders or (found if trusts_file_names else ())
        if (label := label_by_place(each)) and not _A_PERIOD.fullmatch(label)
    }
    counts = Counter(labels.values())
    if not in_folders:
        # Austen_Emma.txt and Eliot_Romola.txt, but not letter_1.txt and essay_1.txt.
        recurring = sum(count > 1 for count in counts.values())
        are_names = all(each.istitle() for each in counts) or recurring > 1
        if len(labels) < len(found) or not are_names:
            return {}
    return labels if len(counts) > 1 else {}


def _selected(
    source: str,
    items: Iterable[tuple[str | None, Document | Failure]],
    wanted: Sequence[str],
    others: OtherTexts | None,
) -> Iterator[Document | Failure]:
    """The empty name stands for the texts that name no writer."""
    senders: dict[str, set[str | None]] = {plain_spelling(each): set() for each in wanted}
    words, label = Counter[str](), None
    for folder, item in items:
        names = (
            {plain_spelling(folder or "")} if folder or not getattr(item, "author", "") else set()
        )
        if isinstance(item, Failure):
            yield from [item] if not folder or names & senders.keys() else []
        elif matches := (names | _names_of(item)) & senders.keys():
            for each in matches:
                senders[each].add(item.author)
            label = label or (folder if names & matches else item.author) or wanted[0]
            yield item if item.author == label else replace(item, author=label)
        else:
            if others and (other := folder or item.author):
                others.add(replace(item, author=other))
            if not all(senders.values()):
                words[item.author or folder or "no named writer"] += item.word_count
    for name in filter(None, wanted):
        if len(accounts := sorted(filter(None, senders[plain_spelling(name)]))) > 1:
            raise AuthorcliError(
                f"In {source}, '{name}' stands for {', '.join(accounts[:_LISTED_WRITERS])}; name "
                "one, or repeat the option for each that is the same person."
            )
        if not accounts and not senders[plain_spelling(name)] and not senders.get(""):
            raise AuthorcliError(f"{source} has nothing by '{name}'; choose from {_listed(words)}.")


def _labelled(item: Document | Failure, label: str | None) -> Document | Failure:
    return (
        replace(item, author=label)
        if label and isinstance(item, Document) and not item.author
        else item
    )


def _names_of(document: Document) -> set[str]:
    names = document.author, document.envelope and document.envelope.sender_name
    return {plain_spelling(each) for each in names if each}


def _words_by_writer(items: Iterable[Document | Failure]) -> Counter[str]:
    words = Counter[str]()
    for each in items:
        if isinstance(each, Document) and each.author:
            words[each.author] += each.word_count
    return words


def _listed(words: Counter[str]) -> str:
    most = [f"{name} ({count:,} words)" for name, count in words.most_common(_LISTED_WRITERS)]
    return ", ".join(most) + f" and {len(words) - len(most):,} more" * (len(words) > len(most))
