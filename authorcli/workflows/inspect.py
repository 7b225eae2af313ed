"""`authorcli inspect`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from authorcli.checks.names import name_words
from authorcli.checks.passage_index import PassageIndex
from authorcli.reading.corpus import Corpus, author_by_place
from authorcli.reading.documents import Document
from authorcli.reading.given import Source
from authorcli.reading.sources import holds_several, read_source
from authorcli.records import Failure, Inspection, Notice
from authorcli.syntax.words_only import split_words
from authorcli.wording import overlap_notice
from authorcli.workflows.context import Context, Options
from authorcli.workflows.screening import name_notice, screen


def inspect(
    paths: Source | Sequence[Source], *, with_text: bool = False, **options: Unpack[Options]
) -> Iterator[Inspection | Failure]:
    """List the texts as they would be analysed, and run the case checks.

    The first path holds the known texts, unless it is a lone file; the rest are questioned. With
    no known texts given, those of the project's model are used.
    """
    context, names = Context(**options), [paths] if isinstance(paths, str | PathLike) else paths
    groups = [list(read_source(each, context.reading)) for each in names]
    first = Path(names[0])
    has_known = len(names) > 1 or first.is_dir() or holds_several(first)
    if has_known:
        groups[0] = [
            replace(each, author=author_by_place(first, each))
            if isinstance(each, Document)
            else each
            for each in groups[0]
        ]
    known = _readable(groups[0]) if has_known else _known_to_project(context)
    questioned = _readable(item for group in groups[has_known:] for item in group)
    warnings = _check(known, questioned, context) if known else {}
    for item in (item for group in groups for item in group):
        if isinstance(item, Failure):
            yield item
            continue
        empty = Notice("no-words", "It has no words of its own, and would be left out.")
        yield Inspection(
            id=item.id,
            format=item.format,
            language=context.language_of([item]) if item.has_words else None,
            words=item.word_count,
            author=item.author,
            sha256=item.sha256,
            removed=item.removed,
            warnings=tuple(warnings.get(id(item), ())) if item.has_words else (empty,),
            text=item.text if with_text else None,
        )


def _readable(items: Iterable[Document | Failure]) -> list[Document]:
    return [each for each in items if isinstance(each, Document) and each.has_words]


def _known_to_project(context: Context) -> list[Document]:
    stored = context.directory.known_texts()
    return list(stored.documents()) if stored else []


def _check(
    known: list[Document], questioned: list[Document], context: Context
) -> dict[int, list[Notice]]:
    """Warnings by each document's identity. Nothing is parsed, so no pipeline is needed."""
    warnings, language = defaultdict(list), context.language_of(known)
    parses, corpus = [split_words(each.text) for each in known], Corpus(known)
    for notice, texts in screen(known, parses, language, context).findings:
        for number in texts:
            warnings[id(known[number])].append(notice)
    index, authors = PassageIndex.of(parses, corpus.author_numbers()), corpus.authors
    for each in questioned:
        parse, foreign = split_words(each.text), context.foreign_text(each, language)
        held, owners = index.find(parse)
        shared = [part.text for part in parse.without(~held)]
        warnings[id(each)] += [
            *([foreign] if foreign else []),
            *overlap_notice(shared, each.text, [authors[number] for number in owners]),
            *name_notice(parse, name_words(authors)),
        ]
    return warnings
