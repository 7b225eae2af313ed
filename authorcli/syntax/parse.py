"""A parsed text as plain data, which needs no spaCy to load or use."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from authorcli.runtime.arrays import Flags, Ints

NO_HEAD = -1


@dataclass(frozen=True, eq=False)
class Trees:
    """The tree of each sentence, stored as the path to each word.

    Paths alone cannot separate adjacent siblings with one label (the gap in the Syntax-CNN
    paper's Lemma 1); `shared` does.
    """

    chains: list[str]
    """Each word's phrase labels from the root down, separated by spaces, without its tag."""
    shared: Ints
    """How many of those phrases also hold the previous word."""


@dataclass(frozen=True, eq=False)
class Parse:
    """A text and one entry per token in each column. Punctuation marks count as words."""

    text: str
    words: list[str]
    offsets: Ints
    """Where each word starts in `text`."""
    lemmas: list[str]
    universal_tags: list[str]
    tags: list[str]
    morphology: list[str]
    relations: list[str]
    heads: Ints
    """The index of each word's head, or `NO_HEAD`."""
    sentence_starts: Ints
    trees: Trees | None = None

    def __len__(self) -> int:
        return len(self.words)

    def sentences(self) -> Iterator[range]:
        return (range(*ends) for ends in pairwise([*self.sentence_starts.tolist(), len(self)]))

    def ancestries(self, sentence: range) -> list[tuple[int, ...]]:
        """For each word, the indices from the sentence's root down to the word itself."""
        heads = dict(
            zip(sentence, self.heads[sentence.start : sentence.stop].tolist(), strict=True)
        )
        known: dict[int, tuple[int, ...]] = {NO_HEAD: ()}
        for word in sentence:
            climbed = []
            while word not in known:
                climbed.append(word)
                word = heads[word]
            for child in reversed(climbed):
                known[child] = (*known[heads[child]], child)
        return [known[word] for word in sentence]

    def excerpt(self, start: int, stop: int) -> "Parse":
        """The words from `start` to `stop`. A word cut off from its head becomes a root."""
        stop = min(stop, len(self))
        if (start, stop) == (0, len(self)):
            return self
        span = slice(start, stop)
        first_character = self.offsets[start]
        heads = self.heads[span] - start
        inner = slice(*np.searchsorted(self.sentence_starts, [start + 1, stop]))
        return Parse(
            text=self.text[first_character : self.offsets[stop - 1] + len(self.words[stop - 1])],
            words=self.words[span],
            offsets=self.offsets[span] - first_character,
            lemmas=self.lemmas[span],
            universal_tags=self.universal_tags[span],
            tags=self.tags[span],
            morphology=self.morphology[span],
            relations=self.relations[span],
            heads=np.where((heads >= 0) & (heads < stop - start), heads, NO_HEAD),
            sentence_starts=np.append(0, self.sentence_starts[inner] - start),
            trees=self.trees
            and Trees(self.trees.chains[span], np.append(0, self.trees.shared[start + 1 : stop])),
        )

    def without(self, dropped: Flags) -> list["Parse"]:
        """The stretches that are left between the dropped words."""
        edges = np.flatnonzero(np.diff(np.r_[True, dropped, True])).reshape(-1, 2)
        return [self.excerpt(start, stop) for start, stop in edges.tolist()]


def join(parses: Sequence[Parse], whole: str | None = None, starts: Sequence[int] = ()) -> Parse:
    """One text of several, each starting a paragraph; or the `whole` that they were cut from."""
    if len(parses) == 1 and whole in (None, parses[0].text):
        return parses[0]
    first_words = [0, *accumulate(map(len, parses))]
    first_characters = starts or [0, *accumulate(len(each.text) + 1 for each in parses)]
    placed = list(zip(parses, first_words, first_characters, strict=False))
    trees = [each.trees for each in parses if each.trees]

    def column(name: str) -> list[str]:
        return list(chain.from_iterable(getattr(each, name) for each in parses))

    return Parse(
        text=whole or "\n".join(each.text for each in parses),
        words=column("words"),
        offsets=np.concatenate([each.offsets + start for each, _, start in placed]),
        lemmas=column("lemmas"),
        universal_tags=column("universal_tags"),
        tags=column("tags"),
        morphology=column("morphology"),
        relations=column("relations"),
        heads=np.concatenate(
            [np.where(each.heads == NO_HEAD, NO_HEAD, each.heads + n) for each, n, _ in placed]
        ),
        sentence_starts=np.concatenate([each.sentence_starts + n for each, n, _ in placed]),
        trees=Trees(
            list(chain.from_iterable(each.chains for each in trees)),
            np.concatenate([each.shared for each in trees]),
        )
        if trees
        else None,
    )


def common_prefix(first: tuple[int, ...], second: tuple[int, ...]) -> int:
    length = 0
    for left, right in zip(first, second, strict=False):
        if left != right:
            break
        length += 1
    return length


class Span(NamedTuple):
    """A phrase over words `start` to `stop`. A unary chain is one span with spaces in its label."""

    start: int
    stop: int
    label: str


def syntax_paths(parse: Parse) -> list[str]:
    """Each word's labels from the root to its tag, as in the Syntax-CNN paper's Table 1."""
    assert parse.trees is not None
    return [f"{chain} {tag}" for chain, tag in zip(parse.trees.chains, parse.tags, strict=True)]


def trees_from_spans(spans: Iterable[Span], length: int) -> Trees:
    """Spans must nest, be distinct in extent, and cover every word."""
    opening: list[list[Span]] = [[] for _ in range(length)]
    for span in sorted(spans, key=lambda span: -span.stop):
        opening[span.start].append(span)
    chains, shared = [], []
    labels: list[str] = []
    stops: list[int] = []
    for word in range(length):
        while stops and stops[-1] <= word:
            del stops[-1], labels[-1]
        shared.append(len(labels))
        for span in opening[word]:
            labels += span.label.split()
            stops += [span.stop] * (len(labels) - len(stops))
        chains.append(sys.intern(" ".join(labels)))
    return Trees(chains, np.array(shared, np.int32))


def trees_from_dependencies(parse: Parse) -> Trees:
    """Read each subtree as a phrase named by its relation; crossing arcs split a phrase in two."""
    chains, shared = [], []
    for sentence in parse.sentences():
        previous: tuple[int, ...] = ()
        for ancestry in parse.ancestries(sentence):
            chains.append(sys.intern(" ".join([parse.relations[word] for word in ancestry])))
            shared.append(common_prefix(previous, ancestry))
            previous = ancestry
    return Trees(chains, np.array(shared, np.int32))


def cut(parse: Parse, longest: int) -> list[Parse]:
    """The fewest equal pieces of at most `longest` words."""
    ends = np.linspace(0, len(parse), -(-len(parse) // longest) + 1).astype(int).tolist()
    return [parse.excerpt(start, stop) for start, stop in pairwise(ends)]
