"""Similarity between graphs (the paper's section 2.2).

    Similarity(D1, D2) = Σ_i cosine(f(D1, i), f(D2, i))

where f(D, i) counts the features on D's path to node i. With every f scaled to unit length and
laid end to end in one vector, that sum is the dot product of two such vectors.

The soft cosine (Sidorov et al., 2014) gives two elements of one family a similarity s. It equals
the plain cosine once each element counts √(1 − s) for itself and √s for its family.
"""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from authorcli.methods.isg.graph import ROOT, Node
from authorcli.methods.isg.paths import Path
from authorcli.methods.isg.settings import IsgSettings
from authorcli.runtime.arrays import Floats, Hashes, Ints
from authorcli.runtime.hashing import combine, hash_string, hash_strings

_TAG_FAMILY, _LABEL_FAMILY = 2, 4  # Shared first letters: NN and NNS, nsubj and nsubjpass.


class PathVectors(NamedTuple):
    keys: Hashes
    """Sorted; each stands for one feature of one node."""
    values: Floats
    nodes: Ints
    """Each key's node, as its place among the paths."""


def path_vectors(paths: Mapping[Node, Path], settings: IsgSettings) -> PathVectors:
    owners, features, amounts = zip(*_features(paths, settings), strict=True)
    nodes = np.concatenate(owners)
    names = hash_strings(list(map(str, paths)))
    keys, firsts, places = np.unique(
        combine(names[nodes], np.concatenate(features)), return_index=True, return_inverse=True
    )
    counts = np.bincount(places, np.repeat(amounts, list(map(len, owners))))
    nodes = nodes[firsts]
    return PathVectors(keys, counts / np.sqrt(np.bincount(nodes, counts**2))[nodes], nodes)


def node_similarities(unknown: PathVectors, known: PathVectors) -> Floats:
    """Each of the unknown's nodes' term in the sum. A node that the known graph lacks adds 0."""
    _, ours, theirs = np.intersect1d(unknown.keys, known.keys, True, return_indices=True)
    terms = np.bincount(unknown.nodes[ours], unknown.values[ours] * known.values[theirs])
    return terms.astype(float)


def _features(
    paths: Mapping[Node, Path], settings: IsgSettings
) -> Iterator[tuple[Ints, Hashes, float]]:
    """Runs of features, each with the paths that they lie on and how much one of them counts."""
    numbers = {node: number for number, node in enumerate(paths)}
    # Every step of a path is the last step of the path to the node that it reaches.
    steps = np.array([numbers[arc.dependent] for arc in chain(*paths.values())], int)
    owners = np.repeat(np.arange(len(paths)), list(map(len, paths.values())))
    lemmas, tags = [node.lemma for node in paths], [node.tag for node in paths]
    labels = [path[-1].label for path in paths.values()]
    elements = {
        "lemma": (lemmas, tags),
        "tag": (tags, [tag[:_TAG_FAMILY] for tag in tags]),
        "label": (labels, [label[:_LABEL_FAMILY] for label in labels]),
    }
    yield np.arange(len(paths)), np.full(len(paths), hash_string(ROOT.lemma), np.uint64), 1.0
    for level in settings.levels:
        if not any(elements[level][0]):
            continue
        own, family = (
            combine(hash_strings(names), hash_strings([f"{level} {kind}"]))[steps]
            for kind, names in enumerate(elements[level])
        )
        yield owners, own, (1 - settings.softness) ** 0.5
        if settings.softness:
            yield owners, family, settings.softness**0.5
        grams = own
        for reach in range(1, settings.path_order):
            grams = combine(grams[:-1], own[reach:])
            inside = owners[reach:] == owners[:-reach]
            yield owners[reach:][inside], grams[inside], 1.0
