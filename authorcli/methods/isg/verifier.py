"""Comparing two texts by their graphs."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import networkx as nx
import numpy as np

from authorcli.methods.isg.graph import Node, chain_arcs, dependency_arcs, integrate
from authorcli.methods.isg.paths import Path, describe, shortest_paths
from authorcli.methods.isg.settings import IsgSettings
from authorcli.methods.isg.similarity import PathVectors, node_similarities, path_vectors
from authorcli.methods.resemblance import Cosine
from authorcli.methods.verifiers import Comparison, VerificationMethod
from authorcli.records import SharedPath
from authorcli.style.representation import Bag, ProfileShape, Representation
from authorcli.syntax.parse import Parse

_PATHS_SHOWN = 12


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
        """The path vectors as a view, which a population can normalise like any other."""
        keys, values, _ = path_vectors(self.paths(parse), self.settings)
        return Bag(keys, values.astype(np.float32))

    def compare(self, known: Parse, unknown: Parse) -> Comparison:
        """The score is the paper's sum, which grows with the texts' length."""
        paths = self.paths(unknown)
        terms = node_similarities(path_vectors(paths, self.settings), _vectors_of(self, known))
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
def _vectors_of(verifier: IsgVerifier, known: Parse) -> PathVectors:
    """Cached, since every text of a batch is compared with the same known one."""
    return path_vectors(verifier.paths(known), verifier.settings)


def _views(settings: IsgSettings, language: str) -> dict[str, Representation]:
    bag = IsgVerifier(settings, language).bag
    return {"isg": Representation(bag, needs_syntax=True, shape=ProfileShape(1 << 14, 1))}


METHOD = VerificationMethod(
    scorer=lambda population, settings, seed: Cosine(population, "isg"),
    views=_views,
    published=lambda settings, language, *texts: IsgVerifier(settings, language).compare(*texts),
    needs_syntax=True,
    has_paper_preset=True,
)
