"""Comparing two sets of texts by their graphs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import networkx as nx
import numpy as np

from authorcli.records import SharedPath
from authorcli.syntax.parse import Parse
from authorcli.verification.isg.graph import Node, Stretch, chain_arcs, dependency_arcs, integrate
from authorcli.verification.isg.paths import Path, describe, shortest_paths
from authorcli.verification.isg.settings import IsgSettings
from authorcli.verification.isg.similarity import Profile, mean_profile, node_similarities, profile

_PATHS_SHOWN = 8


@dataclass(frozen=True)
class Sample:
    """One side of a comparison."""

    profile: Profile
    paths: dict[Node, Path]
    words: int


@dataclass(frozen=True)
class Comparison:
    score: float
    shared_paths: tuple[SharedPath, ...]


@dataclass(frozen=True)
class IsgVerifier:
    """With windows, the score is the mean similarity of a known and an unknown window, over their
    sizes. It lies between 0 and 1, and more text makes it steadier but no higher."""

    settings: IsgSettings
    language: str

    def graph(self, stretches: Iterable[Stretch]) -> nx.MultiDiGraph[Node]:
        topology = self.settings.topology
        is_chain = topology == "chain" or (topology == "paper" and self.language == "el")
        arcs = chain_arcs if is_chain else dependency_arcs
        return integrate(
            chain.from_iterable(arcs(each, self.settings.punctuation) for each in stretches)
        )

    def sample(self, parses: Sequence[Parse]) -> Sample:
        words, size = sum(map(len, parses)), self.settings.window_words
        examples: dict[Node, Path] = {}

        def profile_of(stretches: Iterable[Stretch]) -> Profile:
            paths = shortest_paths(self.graph(stretches), self.settings.edge_cost)
            for node, path in paths.items():
                examples[node] = min(examples.get(node, path), path, key=len)
            return profile(paths)

        summary = (
            mean_profile(map(profile_of, _windows(parses, size)))
            if size
            else profile_of(map(Stretch.whole, parses))
        )
        return Sample(summary, examples, words)

    def compare(self, known: Sample, unknown: Sample) -> Comparison:
        terms = node_similarities(unknown.profile, known.profile)
        score = sum(terms.values(), 0.0)
        # Where cosines tie, a longer path that both texts take says more.
        ranked = sorted(terms, key=lambda node: (-round(terms[node], 9), -len(unknown.paths[node])))
        shared = (
            SharedPath(describe(unknown.paths[node]), terms[node] / score)
            for node in ranked[:_PATHS_SHOWN]
        )
        return Comparison(score, tuple(shared))


def _windows(parses: Sequence[Parse], size: int) -> Iterator[list[Stretch]]:
    """Evenly spaced stretches that cover the texts, whatever their files are called."""
    ordered = sorted(parses, key=lambda parse: parse.text)
    starts = np.cumsum([0, *map(len, ordered)])
    total = int(starts[-1])
    for first in np.linspace(0, max(total - size, 0), -(-total // size)).astype(int):
        stop = min(first + size, total)
        inside = range(np.searchsorted(starts, first, "right") - 1, np.searchsorted(starts, stop))
        yield [
            Stretch(
                ordered[n], range(max(first - starts[n], 0), min(stop, starts[n + 1]) - starts[n])
            )
            for n in inside
        ]
