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

from authorcli.methods.isg.settings import NodeIdentity
from authorcli.style.masked import masked_forms
from authorcli.syntax.parse import NO_HEAD, Parse


class Node(NamedTuple):
    lemma: str
    tag: str

    def __str__(self) -> str:
        return f"{self.lemma}_{self.tag}" if self.tag not in ("", self.lemma) else self.lemma


class Arc(NamedTuple):
    head: Node
    dependent: Node
    label: str


ROOT = Node("ROOT", "")
_UNLABELLED = ""


def nodes_of(parse: Parse, identity: NodeIdentity) -> list[Node]:
    names = {"lemma": parse.lemmas, "word": parse.words}.get(identity)
    return list(map(Node, names or map(str.strip, masked_forms(parse)), parse.tags))


def dependency_arcs(parse: Parse, identity: NodeIdentity, punctuation: bool) -> Iterator[Arc]:
    nodes, heads = nodes_of(parse, identity), parse.heads.tolist()
    for word, head in enumerate(heads):
        if not _is_kept(parse, word, punctuation):
            continue
        while head != NO_HEAD and not _is_kept(parse, head, punctuation):
            head = heads[head]
        if head == NO_HEAD:
            yield Arc(ROOT, nodes[word], "root")
        else:
            yield Arc(nodes[head], nodes[word], parse.relations[word])


def chain_arcs(parse: Parse, identity: NodeIdentity, punctuation: bool) -> Iterator[Arc]:
    """The paper's graph for Greek: each sentence is a chain of its words, with no syntax."""
    nodes = nodes_of(parse, identity)
    for sentence in parse.sentences():
        previous = ROOT
        for word in sentence:
            if _is_kept(parse, word, punctuation):
                yield Arc(previous, nodes[word], _UNLABELLED)
                previous = nodes[word]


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
