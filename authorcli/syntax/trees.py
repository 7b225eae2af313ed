"""Syntax paths, and trees made from labelled spans or from dependencies."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from authorcli.syntax.parse import Parse, Trees, common_prefix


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
