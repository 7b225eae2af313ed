"""`authorcli inspect`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Unpack

from authorcli.evidence.corpus import KNOWN_AUTHOR, Corpus
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Envelope, Source
from authorcli.evidence.writers import Names, folder_name, written_by
from authorcli.project.context import Context, Options
from authorcli.records import Failure, Inspection, Notice
from authorcli.runtime.workers import batches
from authorcli.style.checks.screening import screen
from authorcli.style.checks.set_aside import PassageIndex, name_notice, name_words
from authorcli.syntax.words_only import split_words

_CHECKED_CHARACTERS, _CHARACTERS_PER_TEXT = 20_000_000, 500
"""The checks hold their texts in memory. Each text also has a fixed cost, given in characters."""
_BRIEF_CHARACTERS, _LISTED_CHARACTERS = 200, 200_000
_NO_WORDS = Notice("no-words", "It has no words of its own, and would be left out.")
_UNCHECKED = Notice(
    "checks-skipped",
    "From here on, the known texts are too many for inspect to check; train checks them all.",
)


def inspect(
    paths: Source | Sequence[Source],
    *,
    with_text: bool = False,
    author: Names = None,
    **options: Unpack[Options],
) -> Iterator[Inspection | Failure]:
    """List the texts as they would be read, and run the case checks.

    The first path holds the known texts, unless it is a lone text; the rest are questioned. With
    no known texts given, those of the project's model are used.
    """
    context = Context(**options)
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    first, *others = (os.fspath(each) for each in given)
    reading, folder = replace(context.reading, keep_edition=True), folder_name(first)
    items = written_by(first, author, reading, trusts_file_names=True)
    questioned = chain.from_iterable(written_by(each, None, reading) for each in others)
    checked = next(batches(items, _size, _CHECKED_CHARACTERS), [])
    if others or folder or len(checked) > 1:
        checked = [_named(each, folder or KNOWN_AUTHOR) for each in checked]
        checks = _Checks(_readable(checked), context)
        listed = chain(
            ((each, checks.of_known(each)) for each in checked),
            ((each, [_UNCHECKED] * (not number)) for number, each in enumerate(items)),
            ((each, checks.of_questioned(each)) for each in questioned),
        )
    else:
        stored = context.directory.known_texts()
        checks = _Checks(list(stored.documents()) if stored else [], context)
        listed = chain((each, checks.of_questioned(each)) for each in chain(checked, items))
    for batch in batches(listed, lambda pair: _size(pair[0]), _LISTED_CHARACTERS):
        brief = [each for each in _readable(each for each, _ in batch) if _is_brief(each)]
        # A few words do not show their language, and a conversation's together do.
        talk = [replace(each, text=" ".join(one.text for one in brief)) for each in brief[:1]]
        spoken = context.language_of(talk) if talk else None
        for item, warnings in batch:
            if isinstance(item, Failure):
                yield item
                continue
            has_words, envelope = item.has_words, item.envelope or Envelope()
            language = spoken if _is_brief(item) or not has_words else context.language_of([item])
            is_kept = has_words or (item.text and item.envelope)
            yield Inspection(
                id=item.id,
                format=item.format,
                language=language if has_words else None,
                words=item.word_count,
                author=item.author,
                sha256=item.sha256,
                removed=item.removed,
                warnings=(*warnings, *item.warnings) if is_kept else (_NO_WORDS,),
                text=item.text if with_text else None,
                time=envelope.time,
                message_id=envelope.message_id,
                work=item.work,
            )


class _Checks:
    """Nothing is parsed, so no pipeline is needed."""

    def __init__(self, known: list[Document], context: Context) -> None:
        self._reading, self._findings = context.reading, defaultdict[str, list[Notice]](list)
        self._index = None
        if not known:
            return
        self._language, self._names = context.language_of(known), name_words(Corpus(known).authors)
        self._screened = screened = screen(
            list(map(self._as_analysed, known)),
            lambda documents: [split_words(each.text) for each in documents],
            self._language,
            context.reading,
        )
        for notice, texts in screened.findings:
            for each in texts:
                self._findings[each.parts[0] if each.parts else each.id].append(notice)
        self._index = screened.parses and PassageIndex.of(screened.documents, screened.parses)

    def of_known(self, item: Document | Failure) -> list[Notice]:
        return self._findings.get(item.id, [])

    def of_questioned(self, item: Document | Failure) -> list[Notice]:
        if not (self._index and isinstance(item, Document) and item.has_words):
            return []
        own = self._screened.formulas.removed_from(self._as_analysed(item))
        parse, foreign = split_words(own.text), self._reading.foreign_text(own, self._language)
        return [
            *([foreign] if foreign else []),
            *self._index.find(parse)[1],
            *name_notice(parse, self._names),
            *own.notes,
        ]

    def _as_analysed(self, document: Document) -> Document:
        return replace(document, text=self._reading.levelled(document.text))


def _named(item: Document | Failure, name: str) -> Document | Failure:
    return replace(item, author=name) if isinstance(item, Document) and not item.author else item


def _readable(items: Iterable[Document | Failure]) -> list[Document]:
    return [each for each in items if isinstance(each, Document) and each.has_words]


def _is_brief(document: Document) -> bool:
    envelope = document.envelope
    return bool(envelope and not envelope.is_mail and len(document.text) < _BRIEF_CHARACTERS)


def _size(item: Document | Failure) -> int:
    return _CHARACTERS_PER_TEXT + (len(item.text) if isinstance(item, Document) else 0)
