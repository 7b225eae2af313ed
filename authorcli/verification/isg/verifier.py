"""Comparing two texts by their graphs."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import networkx as nx
import numpy as np

from authorcli.features.views import Bag
from authorcli.records import SharedPath
from authorcli.syntax.parse import Parse
from authorcli.verification.isg.graph import Node, chain_arcs, dependency_arcs, integrate
from authorcli.verification.isg.paths import Path, describe, shortest_paths
from authorcli.verification.isg.settings import IsgSettings
from authorcli.verification.isg.similarity import Profile, node_similarities, profile

_PATHS_SHOWN = 12


class Comparison(NamedTuple):
    score: float
    """The paper's sum, which grows with length."""
    shared_paths: tuple[SharedPath, ...]


@dataclass(frozen=True)
class IsgVerifier:
    settings: IsgSettings
    language: str

    def graph(self, parse: Parse) -> nx.MultiDiGraph[Node]:
        settings = self.settings
        if settings.topology == "paper" and self.language == "el":
            return integrate(chain_arcs(parse, "word", settings.punctuation))
        arcs = chain_arcs if settings.topology == "chain" else dependency_arcs
        return integrate(arcs(parse, settings.node, settings.punctuation))

    def paths(self, parse: Parse) -> dict[Node, Path]:
        return shortest_paths(self.graph(parse), self.settings.edge_cost)

    def bag(self, parse: Parse) -> Bag:
        """The graph's profile as a view, which a cohort can normalise like any other."""
        keys, values, _ = profile(self.paths(parse), self.settings)
        return Bag(keys, values.astype(np.float32))

    def compare(self, known: Parse, unknown: Parse, words: int = sys.maxsize) -> Comparison:
        """Of each text's first `words`."""
        paths = self.paths(unknown.excerpt(0, words))
        terms = node_similarities(profile(paths, self.settings), _profile_of(self, known, words))
        score = float(terms.sum())
        # Where cosines tie, a longer path that both texts take says more.
        ranked = sorted(
            (
                (term, path)
                for term, path in zip(terms.tolist(), paths.values(), strict=False)
                if term
            ),
            key=lambda each: (-round(each[0], 9), -len(each[1]), each[1]),
        )
        shared = (
            SharedPath(
                describe(path), tuple((arc.label, str(arc.dependent)) for arc in path), term / score
            )
            for term, path in ranked[:_PATHS_SHOWN]
        )
        return Comparison(score, tuple(shared))


@lru_cache(1)
def _profile_of(verifier: IsgVerifier, known: Parse, words: int) -> Profile:
    """Every text of a batch meets the same known one."""
    return profile(verifier.paths(known.excerpt(0, words)), verifier.settings)
