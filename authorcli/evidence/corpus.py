"""Texts labelled by author, in any of the corpus layouts."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence import sources, writers
from authorcli.evidence.documents import DEFAULT_READING, Document, Reading, naming
from authorcli.evidence.formats.catalogue import CHATS, MAIL, SEVERAL_TEXTS
from authorcli.records import Notice
from authorcli.runtime.arrays import Ints
from authorcli.runtime.hashing import sha256

KNOWN_AUTHOR = "-"
_LAYOUTS = (
    "a folder with one subfolder per author, a folder of Author_Title.txt files, "
    "mail, a chat export, or a table with 'author' and 'text'"
)
_KEEP_ONE = "keep only that author's messages or rows"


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


def read_corpus(given: sources.Labelled, reading: Reading = DEFAULT_READING) -> Corpus:
    """A corpus in which every text has an author, and which has at least two."""
    corpus, source = read_labelled(given, reading), sources.name_of(given)
    if unlabelled := [each for each in corpus.documents if not each.author]:
        raise AuthorcliError(f"{unlabelled[0].id} in {source} has no 'author'; give every row one.")
    if len(authors := corpus.authors) < 2:
        held = f"only one author, {authors[0]}" if authors else "no texts"
        raise AuthorcliError(
            f"{source} has {held}; add another candidate, or use `authorcli verify` for one author."
        )
    spellings: dict[str, str] = {}
    for author in authors:
        if (other := spellings.setdefault(writers.plain_spelling(author), author)) != author:
            raise AuthorcliError(
                f"{source} has the authors '{other}' and '{author}'; "
                "spell one person one way, or two people more distinctly."
            )
    return corpus


def read_labelled(
    source: sources.Labelled, reading: Reading = DEFAULT_READING, needs_authors: bool = True
) -> Corpus:
    """Without `needs_authors`, loose files that name no author are read too."""
    if isinstance(source, Mapping):
        documents = [
            replace(each, author=writers.legible(name))
            for name, own in source.items()
            for each in writers.one_writer(
                name,
                chain(*(sources.read_source(one, reading) for one in sources.each_of(own, name))),
                _KEEP_ONE,
            )
        ]
        return _with_words(documents, [])
    with sources.files_in(name := os.fspath(source), reading) as found:
        has_folders = any(len(each.file.place) > 1 for each in found)
        is_stray = [
            has_folders and len(each.file.place) == 1 and each.format not in CHATS | MAIL
            for each in found
        ]
        wanted = [each for each, out in zip(found, is_stray, strict=True) if not out]
        read = list(sources.read_files(wanted, reading))
    documents = sources.require_all(item for _, item in read)
    if needs_authors and not found[0].file.place and found[0].format not in SEVERAL_TEXTS:
        raise AuthorcliError(f"{source} is not a corpus; give {_LAYOUTS}.")
    strays = [each.file.place[0] for each, out in zip(found, is_stray, strict=True) if out]
    message = f"Left out as in no author's folder: {some_of(strays)}."
    warnings = [Notice("outside-author-folders", message)] * bool(strays)
    files = [each for each, _ in read]
    if _are_by_sender(files, documents):
        unsent = [each for each in documents if not each.author]
        warnings += naming("no-sender", "Left out as having no sender", unsent)
        return _with_words([each for each in documents if each.author], warnings)
    labels = [
        writers.label_by_place(each) if has_folders or each.format not in SEVERAL_TEXTS else None
        for each in files
    ]
    unnamed = [
        each.id
        for each, file, label in zip(documents, files, labels, strict=True)
        if not (label or file.format in SEVERAL_TEXTS)
    ]
    if unnamed and needs_authors:
        raise AuthorcliError(f"{unnamed[0]} names no author; a corpus is {_LAYOUTS}.")
    if not (needs_authors or has_folders) and (unnamed or len(set(labels)) < 2):
        return _with_words(documents, warnings)
    for label, own in _grouped(labels, documents).items():
        writers.one_writer(os.path.join(name, label), own, _KEEP_ONE)  # noqa: PTH118 - keeps "./"
    labelled = zip(documents, labels, strict=True)
    return _with_words(
        [replace(e, author=label) if label else e for e, label in labelled], warnings
    )


def read_known(
    texts: sources.Texts,
    reading: Reading = DEFAULT_READING,
    author: writers.Names = None,
    others: writers.OtherTexts | None = None,
) -> Corpus:
    """One author's texts, who is named after their folder unless the texts name them."""
    given = list(sources.each_of(texts, "known text"))
    path = given[0] if len(given) == 1 and isinstance(given[0], str) else ""
    source, folder = path or "The known writing", writers.folder_name(path)
    items = chain(*(writers.written_by(each, author, reading, True, others) for each in given))
    remedy = "choose one with --author, or repeat that for each label of one person"
    documents = sources.require_all(items) if author else writers.one_writer(source, items, remedy)
    known = _with_words(documents, [])
    if not any(each.has_words for each in known.documents):
        raise AuthorcliError(f"{source} has no text with words of its own; give the known texts.")
    name = next(iter(known.authors), folder or KNOWN_AUTHOR)
    return replace(known, documents=[replace(each, author=name) for each in known.documents])


def _are_by_sender(files: Sequence[sources.Found], documents: Sequence[Document]) -> bool:
    """Whether these are conversations, and not authors' folders that happen to hold mail."""
    is_message = [each.format in CHATS | MAIL for each in files]
    messages = [each for each, is_one in zip(documents, is_message, strict=True) if is_one]
    senders = {each.author for each in messages}
    if len(messages) < len(documents):
        # An exported chat lies among the documents that were attached to it.
        is_chat = [each.format in CHATS and len(each.file.place) == 1 for each in files]
        return any(is_chat)
    folders = [writers.label_by_place(each) if len(each.file.place) > 1 else None for each in files]
    if not all(folders) or any(each.format == "slack" for each in files):
        return len(senders) > 1 or any(each.format in SEVERAL_TEXTS for each in files)
    groups = _grouped(folders, documents).values()
    is_mixed = any(
        not writers.is_one_writer(own[0], each) for own in groups for each in own if each.author
    )
    return is_mixed or 1 < len(senders) < len(groups)


def _grouped(
    labels: Iterable[str | None], documents: Iterable[Document]
) -> dict[str, list[Document]]:
    groups = defaultdict(list)
    for label, each in zip(labels, documents, strict=True):
        if label:
            groups[label].append(each)
    return groups


def _with_words(documents: list[Document], warnings: list[Notice]) -> Corpus:
    """A message of nothing but an emoji stays: it counts together with its writer's others."""
    is_kept = [each.has_words or bool(each.text and each.envelope) for each in documents]
    wordless = [each for each, kept in zip(documents, is_kept, strict=True) if not kept]
    kept = [each for each, kept in zip(documents, is_kept, strict=True) if kept]
    cut = [each for each in kept if each.is_mostly_removed]
    return Corpus(
        kept,
        (
            *warnings,
            *naming("no-words", "Left out as without words of their own", wordless),
            *naming("mostly-removed", "Mostly quoted text, signatures or the like", cut),
        ),
    )
