"""Building the Integrated Syntactic Graph (the paper's sections 2 and 3).

Every sentence's dependency tree hangs from one ROOT, and nodes with the same lemma and tag
collapse into one. Each edge carries its dependency label and a weight: the frequency of that
label plus the frequency of that pair of nodes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from authorcli.syntax.parse import NO_HEAD, Parse


class Node(NamedTuple):
    lemma: str
    tag: str

    def __str__(self) -> str:
        return f"{self.lemma}_{self.tag}" if self.tag else self.lemma


class Arc(NamedTuple):
    head: Node
    dependent: Node
    label: str


ROOT = Node("ROOT", "")
_UNLABELLED = ""


class Stretch(NamedTuple):
    parse: Parse
    words: range

    @classmethod
    def whole(cls, parse: Parse) -> Stretch:
        return cls(parse, range(len(parse)))


def dependency_arcs(stretch: Stretch, punctuation: bool) -> Iterator[Arc]:
    """The arcs to the stretch's words, and to any heads outside it that join them to ROOT."""
    parse = stretch.parse

    def node(word: int) -> Node:
        return Node(parse.lemmas[word], parse.tags[word])

    words = [word for word in stretch.words if _is_kept(parse, word, punctuation)]
    seen = set(words)
    for word in words:
        head = int(parse.heads[word])
        while head != NO_HEAD and not _is_kept(parse, head, punctuation):
            head = int(parse.heads[head])
        if head == NO_HEAD:
            yield Arc(ROOT, node(word), "root")
            continue
        yield Arc(node(head), node(word), parse.relations[word])
        if head not in seen:
            seen.add(head)
            words.append(head)


def chain_arcs(stretch: Stretch, punctuation: bool) -> Iterator[Arc]:
    """The paper's graph for Greek: each sentence is a chain of word_tag nodes, with no syntax."""
    parse = stretch.parse.excerpt(stretch.words.start, stretch.words.stop)
    for sentence in parse.sentences():
        previous = ROOT
        for word in sentence:
            if _is_kept(parse, word, punctuation):
                node = Node(parse.words[word], parse.tags[word])
                yield Arc(previous, node, _UNLABELLED)
                previous = node


def integrate(arcs: Iterable[Arc]) -> nx.MultiDiGraph[Node]:
    """Parallel edges are keyed by label. `count` is how often an edge itself occurred."""
    counts = Counter(arcs)
    labels: Counter[str] = Counter()
    pairs: Counter[tuple[Node, Node]] = Counter()
    for (head, dependent, label), count in counts.items():
        labels[label] += count
        pairs[head, dependent] += count
    graph: nx.MultiDiGraph[Node] = nx.MultiDiGraph()
    graph.add_node(ROOT)
    for (head, dependent, label), count in counts.items():
        weight = labels[label] + pairs[head, dependent]
        graph.add_edge(head, dependent, label, weight=weight, count=count)
    return graph


def _is_kept(parse: Parse, word: int, punctuation: bool) -> bool:
    return punctuation or parse.universal_tags[word] != "PUNCT"
