"""Shortest paths from ROOT (the paper's section 2.1)."""

from __future__ import annotations

from typing import Literal, TypeAlias

import networkx as nx

from authorcli.methods.isg.graph import ROOT, Arc, Node

EdgeCost: TypeAlias = Literal["weight", "hops"]
Path: TypeAlias = tuple[Arc, ...]


def shortest_paths(graph: nx.MultiDiGraph[Node], cost: EdgeCost) -> dict[Node, Path]:
    """Dijkstra's path to every node but ROOT.

    The paper does not say how ties break. Here the last step goes by the more frequent edge,
    then by the alphabetically later head and label. That reproduces the paper's example, and
    does not depend on the order of the sentences.
    """
    weighted = cost == "weight"
    heads, distances = nx.dijkstra_predecessor_and_distance(
        graph, ROOT, weight="weight" if weighted else lambda *_: 1
    )
    paths: dict[Node, Path] = {ROOT: ()}
    for node in sorted(distances, key=distances.__getitem__)[1:]:
        *_, head, label = max(
            (edge["count"], head, label)
            for head in heads[node]
            for label, edge in graph[head][node].items()
            if not weighted or distances[head] + edge["weight"] == distances[node]
        )
        paths[node] = (*paths[head], Arc(head, node, label))
    del paths[ROOT]
    return paths


def describe(path: Path) -> str:
    steps = (f" -{arc.label}-> {arc.dependent}" for arc in path)
    return str(ROOT) + "".join(steps)
