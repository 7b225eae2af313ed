"""A representation, or view, is one way of turning a parsed text into features to count."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from authorcli import plugins
from authorcli.runtime.arrays import Floats, Hashes
from authorcli.runtime.hashing import hash_strings, ngrams
from authorcli.syntax.parse import Parse


class Bag(NamedTuple):
    hashes: Hashes
    counts: Floats


class ProfileShape(NamedTuple):
    """How verification turns a view's counts into a vector."""

    buckets: int
    """The features share this many columns, by hash: enough for common ones seldom to meet."""
    power: float
    """Counts are raised to it. Below 1 it damps the repetition that a subject causes."""


_MIDDLING_SHAPE = ProfileShape(1 << 14, 0.5)


@dataclass(frozen=True)
class Representation:
    features: Callable[[Parse], Iterable[str] | Hashes | Bag]
    """Every occurrence of every feature, as a string or a hash; or a bag, ready counted."""
    hides_topic: bool = False
    needs_syntax: bool = False
    needs_trees: bool = False
    most_frequent: int | None = None
    """Attribution keeps only this many features, and standardises them."""
    shape: ProfileShape = _MIDDLING_SHAPE
    version: str = "1"
    """A model or calibration that was made with another version is not used."""

    def bag(self, parse: Parse) -> Bag:
        if isinstance(found := self.features(parse), Bag):
            return found
        occurrences = found if isinstance(found, np.ndarray) else hash_strings(list(found))
        hashes, counts = np.unique(occurrences, return_counts=True)
        return Bag(hashes, counts.astype(np.float32))


@cache
def representation(name: str) -> Representation:
    plugin = plugins.find("representation", name)
    if not isinstance(view := plugin.load(), Representation):
        raise plugin.broken("it is not a Representation")
    if plugin.is_built_in:
        return view
    needs_syntax = view.needs_syntax or view.needs_trees
    return replace(view, features=partial(_plugin_bag, name), needs_syntax=needs_syntax)


def _plugin_bag(name: str, parse: Parse) -> Bag:
    plugin = plugins.find("representation", name)
    with plugin.blamed():
        return Bag(*plugin.load().bag(parse))


def together(*kinds: Hashes) -> Hashes:
    """Several kinds of feature as one array, offset so that they cannot collide."""
    return np.concatenate([hashes + np.uint64(kind << 32) for kind, hashes in enumerate(kinds)])


def runs_of(sequence: Hashes, orders: Iterable[int]) -> list[Hashes]:
    return [ngrams(sequence, order) for order in orders]
