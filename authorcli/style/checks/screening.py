"""Running the case checks on known texts, and acting on them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from authorcli.errors import some_of
from authorcli.evidence.documents import Document, Reading, count_words, naming
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.gathering import gathered
from authorcli.records import Notice
from authorcli.style.checks.odd_texts import Copy, near_copies, odd_ones
from authorcli.style.checks.set_aside import name_words, without_names, without_repeats
from authorcli.syntax.parse import Parse

LEAST_AUTHOR_WORDS = 300
_DETECTABLE_CHARACTERS = 200
_MOSTLY_COPIED, _SHORTEST_COPY = 0.5, 25


class Finding(NamedTuple):
    notice: Notice
    texts: Sequence[Document]


@dataclass(frozen=True)
class Screened:
    documents: list[Document]
    parses: list[Parse]
    """Of the texts that are kept, without the candidates' names."""
    findings: list[Finding]
    little_known: list[str]
    copies: list[Copy]
    """Among the texts that are kept."""
    formulas: Formulas

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return tuple(each.notice for each in self.findings)


def prepare(
    documents: Sequence[Document], language: str, reading: Reading
) -> tuple[list[Document], Formulas, list[Finding]]:
    """The texts to parse: in one language, without repeated blocks, and short ones joined."""
    is_foreign = [
        len(each.text) >= _DETECTABLE_CHARACTERS and reading.foreign_text(each, language)
        for each in documents
    ]
    foreign = [each for each, out in zip(documents, is_foreign, strict=True) if out]
    kept = [each for each, out in zip(documents, is_foreign, strict=True) if not out] or foreign
    formulas = Formulas.of(kept, name_words(sorted({each.author or "" for each in kept})))
    own = formulas.removed_from_all(kept)
    cut = [after for before, after in zip(kept, own, strict=True) if after is not before]
    findings = [
        *_finding("other-language", f"Left out as not in '{language}'", foreign),
        *_finding(
            "repeated-block", "A block that is repeated word for word is not counted in", cut
        ),
    ]
    return gathered(own), formulas, findings


def screen(
    given: Sequence[Document],
    parse_all: Callable[[Sequence[Document]], list[Parse]],
    language: str,
    reading: Reading,
) -> Screened:
    documents, formulas, findings = prepare(given, language, reading)
    parses = parse_all(documents)

    def finding(code: str, message: str, texts: list[int]) -> list[Finding]:
        return _finding(code, message, [documents[each] for each in texts])

    authors, pairs = sorted({each.author or "" for each in documents}), near_copies(parses)
    disputed, copies = _copies(pairs, documents, parses)
    kept = sorted(set(range(len(documents))) - {*disputed})
    by_author = defaultdict(list)
    for number in kept:
        by_author[documents[number].author or ""].append(number)
    odd = [own[each] for own in by_author.values() for each in odd_ones([parses[n] for n in own])]
    names = name_words(authors)
    nameless = {number: without_names(parses[number], names) for number in kept}
    named = [number for number, each in nameless.items() if each is not parses[number]]
    thin = [name for name, own in by_author.items() if _is_little([parses[n] for n in own])]
    findings += [
        *finding("two-authors", "Left out as being under two authors, wholly or mostly", disputed),
        *finding("near-copies", "Copies or near-copies, which count as one text", copies),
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
    texts = [documents[each] for each in kept]
    return Screened(texts, list(nameless.values()), findings, thin, left, formulas)


def _finding(code: str, message: str, texts: Sequence[Document]) -> list[Finding]:
    return [Finding(notice, texts) for notice in naming(code, message, texts)]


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


def _is_little(parses: Sequence[Parse], count: int = 1) -> bool:
    """Whether there are too few words, copies apart. It reads no more texts than it must."""
    parts = (part for text in without_repeats(parses[:count]) for part in text)
    if sum(count_words(each.text) for each in parts) >= LEAST_AUTHOR_WORDS:
        return False
    return count >= len(parses) or _is_little(parses, 2 * count)
