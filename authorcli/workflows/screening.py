"""Running the case checks on known texts, and acting on them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from authorcli.checks.copies import Copy, near_copies
from authorcli.checks.names import name_words, names_in
from authorcli.checks.outliers import odd_ones
from authorcli.reading.documents import Document
from authorcli.records import Notice
from authorcli.syntax.parse import Parse, join
from authorcli.wording import some_of
from authorcli.workflows.context import Context

LEAST_AUTHOR_WORDS = 300
_DETECTABLE_CHARACTERS = 200
_MOSTLY_COPIED, _SHORTEST_COPY = 0.5, 25


class Finding(NamedTuple):
    notice: Notice
    texts: list[int]


@dataclass(frozen=True)
class Screened:
    documents: list[Document]
    parses: list[Parse]
    """Of the texts that are kept, without the candidates' names."""
    findings: list[Finding]
    little_known: list[str]
    copies: list[Copy]
    """Among the texts that are kept."""

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return tuple(each.notice for each in self.findings)


def screen(
    documents: Sequence[Document], parses: Sequence[Parse], language: str, context: Context
) -> Screened:
    """Each finding's texts are places in `documents`."""

    def finding(code: str, message: str, texts: list[int]) -> list[Finding]:
        named = some_of([documents[each].id for each in texts])
        return [Finding(Notice(code, f"{message}: {named}."), texts)] if texts else []

    foreign = [
        number
        for number, each in enumerate(documents)
        if len(each.text) >= _DETECTABLE_CHARACTERS and context.foreign_text(each, language)
    ]
    authors = sorted({each.author or "" for each in documents})
    pairs = near_copies(parses) if len(authors) > 1 else []
    disputed, copies = _copies(pairs, documents, parses)
    kept = sorted(set(range(len(documents))) - {*foreign, *disputed})
    by_author = defaultdict(list)
    for number in kept:
        by_author[documents[number].author or ""].append(number)
    odd = [own[each] for own in by_author.values() for each in odd_ones([parses[n] for n in own])]
    names = name_words(authors)
    nameless = {number: without_names(parses[number], names) for number in kept}
    named = [number for number, each in nameless.items() if each is not parses[number]]
    thin = [name for name, own in by_author.items() if _is_little([documents[n] for n in own])]
    findings = [
        *finding("other-language", f"Left out as not in '{language}'", foreign),
        *finding("two-authors", "Left out as being under two authors, wholly or mostly", disputed),
        *finding("near-copies", "Copies or near-copies, which are held out together", copies),
        *finding("odd-known-text", "Unlike the author's other texts; check who wrote them", odd),
        *finding("candidate-name", "A candidate's name is not counted as style in", named),
        *finding(
            "little-known-text",
            f"Under {LEAST_AUTHOR_WORDS} words are known of {some_of(thin)}, too few to name them",
            [number for author in thin for number in by_author[author] if len(authors) > 1],
        ),
    ]
    places = {number: place for place, number in enumerate(kept)}
    left = [Copy(places[a], places[b], share) for a, b, share in pairs if {a, b} <= places.keys()]
    return Screened([documents[n] for n in kept], list(nameless.values()), findings, thin, left)


def without_names(parse: Parse, names: frozenset[str]) -> Parse:
    """The same object if it holds none, or nothing else."""
    found = names_in(parse, names)
    return join(parse.without(found)) if found.any() and not found.all() else parse


def name_notice(parse: Parse, names: frozenset[str]) -> tuple[Notice, ...]:
    found = sorted({parse.words[each] for each in names_in(parse, names).nonzero()[0]})
    message = (
        f"The text holds a candidate's name ({some_of(found)}), which is not counted as style."
    )
    return (Notice("candidate-name", message),) if found else ()


def _copies(
    pairs: list[Copy], documents: Sequence[Document], parses: Sequence[Parse]
) -> tuple[list[int], list[int]]:
    """The texts that another author has too, and those that their own author has twice."""
    disputed, copies = set[int](), set[int]()
    for text, other, share in pairs:
        if len(parses[text]) < _SHORTEST_COPY or share < _MOSTLY_COPIED:
            continue
        is_own = documents[text].author == documents[other].author
        (copies if is_own else disputed).add(text)
    return sorted(disputed), sorted(copies - disputed)


def _is_little(documents: Sequence[Document]) -> bool:
    totals = accumulate(each.word_count for each in documents)
    return all(each < LEAST_AUTHOR_WORDS for each in totals)
