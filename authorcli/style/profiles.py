"""A writer's profile: the features of a text, counted in windows of about a hundred words.

Verification compares means over windows, which get steadier with more text, but no larger.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from authorcli.runtime.arrays import Floats, Hashes, Ints, counting
from authorcli.runtime.hashing import find
from authorcli.style.representation import Representation
from authorcli.style.sentences import Sentences
from authorcli.syntax.parse import Parse, join

WINDOW_WORDS = 100
FEWEST_WORDS = 50
"""The shortest side of a comparison on which the LR system was trained."""


@dataclass(frozen=True, eq=False)
class Profile:
    """Windows as sparse rows, in order."""

    size: int
    width: int
    windows: Ints
    columns: Ints
    values: Floats
    sentences: Sentences
    sentence_windows: Ints
    source: Parse | None = None
    spans: Ints = field(default_factory=lambda: np.empty((0, 2), int))
    """Where each window starts and stops in `source`. A calibration of format 1 has neither."""

    def text(self) -> Parse:
        assert self.source
        dropped = np.ones(len(self.source), bool)
        for start, stop in self.spans:
            dropped[start:stop] = False
        return join(self.source.without(dropped))

    @property
    def words(self) -> int:
        return len(self.sentences.tokens) - len(self.sentences.lengths)

    @cached_property
    def mean(self) -> Floats:
        return np.bincount(self.columns, self.values, self.width).astype(np.float32) / self.size

    def take(self, windows: Ints | range) -> "Profile":
        """`windows` must ascend."""
        chosen = np.asarray(windows)
        rows, kept = _runs(self.windows, chosen)
        sentence_rows, sentences = _runs(self.sentence_windows, chosen)
        return Profile(
            len(chosen),
            self.width,
            rows,
            self.columns[kept],
            self.values[kept],
            self.sentences.take(sentences),
            sentence_rows,
            self.source,
            self.spans[chosen] if self.source else self.spans,
        )

    def parts(self, size: int, most: int = 24) -> list["Profile"]:
        """Runs of `size` windows that cover the profile, or `most` evenly spaced ones."""
        if self.size <= size:
            return [self]
        starts = np.linspace(0, self.size - size, min(-(-self.size // size), most)).astype(int)
        return [self.take(range(start, start + size)) for start in starts]

    def halves(self, most: int | None = None) -> tuple["Profile", "Profile"]:
        """Its two ends, which are the least likely to share a subject. It needs two windows."""
        size = min(self.size // 2, most or self.size)
        return self.take(range(size)), self.take(range(self.size - size, self.size))


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """Each view's columns, end to end. A feature's hash gives its bucket, so nothing is fitted."""

    buckets: dict[str, int]
    vocabularies: dict[str, Hashes] = field(default_factory=dict)
    """In a calibration of format 1, these features have columns of their own before the buckets."""

    @cached_property
    def columns(self) -> dict[str, slice]:
        sizes = (count + len(self._own(name)) for name, count in self.buckets.items())
        ends = pairwise(accumulate(sizes, initial=0))
        return {name: slice(*each) for name, each in zip(self.buckets, ends, strict=True)}

    @property
    def width(self) -> int:
        return max(int(each.stop) for each in self.columns.values())

    def by_view(self, values: Floats) -> Floats:
        """The sum of each view's columns."""
        return np.add.reduceat(values, [each.start for each in self.columns.values()], axis=-1)

    def profile(self, parse: Parse, views: Mapping[str, Representation], language: str) -> Profile:
        edges = window_edges(len(parse))
        pieces = [parse.excerpt(start, stop) for start, stop in pairwise(edges.tolist())]
        counted = (self._count(name, view, pieces) for name, view in views.items())
        windows, columns, values = map(np.concatenate, zip(*counted, strict=True))
        order = np.argsort(windows, kind="stable")
        # A window inside one endless sentence still needs a sentence of its own.
        bare = np.diff(np.searchsorted(parse.sentence_starts, edges)) == 0
        starts = np.union1d(parse.sentence_starts, edges[:-1][bare])
        return Profile(
            len(pieces),
            self.width,
            windows[order],
            columns[order],
            values[order],
            Sentences.of(parse, starts, language),
            np.searchsorted(edges, starts, "right") - 1,
            parse,
            sliding_window_view(edges, 2),
        )

    def _count(
        self, name: str, view: Representation, pieces: list[Parse]
    ) -> tuple[Ints, Ints, Floats]:
        bags, own = list(map(view.bag, pieces)), self._own(name)
        hashes, counts = map(np.concatenate, zip(*bags, strict=True))
        windows = np.arange(len(bags), dtype=np.int32).repeat([len(each.hashes) for each in bags])
        places, found = find(own, hashes)
        buckets = ((hashes >> np.uint64(20)) % np.uint64(self.buckets[name])).astype(int)
        columns = np.where(found, places, len(own) + buckets) + self.columns[name].start
        stretch = np.array([WINDOW_WORDS / len(piece) for piece in pieces], np.float32)
        return windows, columns.astype(np.int32), counts**view.shape.power * stretch[windows]

    def _own(self, name: str) -> Hashes:
        return self.vocabularies.get(name, np.empty(0, np.uint64))


def window_edges(words: int) -> Ints:
    return np.linspace(0, words, max(round(words / WINDOW_WORDS), 1) + 1).astype(int)


def _runs(owners: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The entries of the chosen windows: each one's new window, and its old place."""
    starts, stops = np.searchsorted(owners, np.array([chosen, chosen + 1], owners.dtype))
    rows = np.repeat(np.arange(len(chosen), dtype=np.int32), stops - starts)
    return rows, starts[rows] + counting(stops - starts)
