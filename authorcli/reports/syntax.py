"""Parses as bracketed trees, syntax paths, CoNLL-U and GraphML."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from authorcli.reports.escaping import printable
from authorcli.syntax.parse import NO_HEAD, Parse, syntax_paths

if TYPE_CHECKING:
    import networkx as nx

    from authorcli.methods.isg.graph import Node

_BRACKETS = str.maketrans({"(": "-LRB-", ")": "-RRB-"})


def bracketed(parse: Parse) -> Iterator[str]:
    assert parse.trees is not None
    for sentence in parse.sentences():
        line, depth = [], 0
        for word in sentence:
            chain, shared = parse.trees.chains[word].split(), int(parse.trees.shared[word])
            tag, leaf = (each[word].translate(_BRACKETS) for each in (parse.tags, parse.words))
            line += [
                ")" * (depth - shared),
                *(f" ({label}" for label in chain[shared:]),
                f" ({tag} {leaf})",
            ]
            depth = len(chain)
        yield "".join(line).lstrip() + ")" * depth


def paths(parse: Parse) -> Iterator[str]:
    return (f"{word}\t{path}" for word, path in zip(parse.words, syntax_paths(parse), strict=True))


def conllu(parse: Parse, name: str) -> Iterator[str]:
    yield f"# newdoc id = {printable(name)}"
    for number, span in enumerate(parse.sentences(), 1):
        yield f"# sent_id = {number}"
        yield f"# text = {parse.excerpt(span.start, span.stop).text}"
        for word in span:
            is_root = parse.heads[word] == NO_HEAD
            end = parse.offsets[word] + len(parse.words[word])
            columns = (
                word - span.start + 1,
                parse.words[word],
                parse.lemmas[word],
                parse.universal_tags[word],
                parse.tags[word],
                parse.morphology[word],
                "0" if is_root else parse.heads[word] - span.start + 1,
                "root" if is_root else parse.relations[word],
                "_",
                "SpaceAfter=No" if parse.text[end : end + 1].strip() else "_",
            )
            yield "\t".join(str(column or "_") for column in columns)
        yield ""


def graphml(graph: nx.MultiDiGraph[Node]) -> Iterator[str]:
    import networkx as nx

    # GraphML wants every edge's id to be unique, where ours are keyed by label.
    plain: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    plain.add_nodes_from((str(node), node._asdict()) for node in graph)
    for number, (head, dependent, label, numbers) in enumerate(graph.edges(keys=True, data=True)):
        plain.add_edge(str(head), str(dependent), f"e{number}", label=label, **numbers)
    yield from nx.generate_graphml(plain)
