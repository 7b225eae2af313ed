"""A writer's profile: the features of a text, counted in windows of about a hundred words.

Verification compares means over windows, which get steadier with more text, but no larger.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from authorcli.runtime.arrays import Floats, Hashes, Ints, counting
from authorcli.runtime.hashing import Vocabulary, distinct, find
from authorcli.style.representation import ProfileShape, Representation
from authorcli.style.sentences import Sentences
from authorcli.syntax.parse import Parse, join

WINDOW_WORDS = 100


class Counts(NamedTuple):
    """One view's features, window after window."""

    hashes: Hashes
    values: Floats
    windows: Ints
    shape: ProfileShape


@dataclass(frozen=True, eq=False)
class Windows:
    edges: Ints
    """The word at which each window starts, and the text's end."""
    views: dict[str, Counts]
    sentences: Sentences
    sentence_windows: Ints
    parse: Parse

    def __len__(self) -> int:
        return len(self.edges) - 1

    @classmethod
    def of(cls, parse: Parse, views: Mapping[str, Representation], language: str) -> Self:
        edges = np.linspace(0, len(parse), max(round(len(parse) / WINDOW_WORDS), 1) + 1).astype(int)
        pieces = [parse.excerpt(start, stop) for start, stop in pairwise(edges.tolist())]
        # A window inside one endless sentence still needs a sentence of its own.
        bare = np.diff(np.searchsorted(parse.sentence_starts, edges)) == 0
        starts = np.union1d(parse.sentence_starts, edges[:-1][bare])
        return cls(
            edges,
            {name: _counts(view, pieces) for name, view in views.items()},
            Sentences.of(parse, starts, language),
            np.searchsorted(edges, starts, "right") - 1,
            parse,
        )


def _counts(view: Representation, pieces: list[Parse]) -> Counts:
    hashes, counts = zip(*map(view.bag, pieces), strict=True)
    windows = np.repeat(np.arange(len(pieces), dtype=np.int32), list(map(len, hashes)))
    stretch = np.array([WINDOW_WORDS / len(piece) for piece in pieces], np.float32)
    values = np.concatenate(counts) ** view.shape.power * stretch[windows]
    return Counts(np.concatenate(hashes), values, windows, view.shape)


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
    """Where each window starts and stops in `source`. A stored profile has neither."""

    def text(self) -> Parse:
        assert self.source
        dropped = np.ones(len(self.source), bool)
        for start, stop in self.spans:
            dropped[start:stop] = False
        return join(self.source.without(dropped))

    @cached_property
    def mean(self) -> Floats:
        return self._mean_of(self.values)

    @cached_property
    def mean_square(self) -> Floats:
        return self._mean_of(self.values**2)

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
        """Runs of `size` windows that cover the profile, or `most` evenly spaced ones.

        Windows are kept consecutive, as in calibration: scattered ones would vary less.
        """
        if self.size <= size:
            return [self]
        starts = np.linspace(0, self.size - size, min(-(-self.size // size), most)).astype(int)
        return [self.take(range(start, start + size)) for start in starts]

    def blocks(self, size: int, most: int) -> Floats:
        """The means of up to `most` evenly spaced runs of `size` windows, as rows."""
        starts = np.linspace(0, self.size - size, min(self.size // size, most)).astype(int)
        runs = map(slice, *np.searchsorted(self.windows, [starts, starts + size]))
        sums = [np.bincount(self.columns[run], self.values[run], self.width) for run in runs]
        return np.array(sums, np.float32) / size

    def _mean_of(self, values: Floats) -> Floats:
        return (np.bincount(self.columns, values, self.width) / self.size).astype(np.float32)


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """Each view's sorted hashes and then its buckets, laid end to end as columns."""

    hashes: dict[str, Hashes]
    buckets: dict[str, int]

    @classmethod
    def fit(cls, writers: Sequence[Windows], min_writers: int) -> Self:
        shapes = {name: each.shape for name, each in writers[0].views.items()}
        hashes = {
            name: Vocabulary.fit(
                (distinct(each.views[name].hashes) for each in writers), min_writers, shape.features
            ).hashes
            for name, shape in shapes.items()
        }
        return cls(hashes, {name: shape.buckets for name, shape in shapes.items()})

    @cached_property
    def columns(self) -> dict[str, slice]:
        ends = np.cumsum(
            [len(each) + self.buckets[name] for name, each in self.hashes.items()]
        ).tolist()
        return dict(zip(self.hashes, map(slice, [0, *ends], ends), strict=False))

    @cached_property
    def widespread(self) -> dict[str, slice]:
        """The columns without the buckets."""
        return {
            k: slice(at.start, at.start + len(self.hashes[k])) for k, at in self.columns.items()
        }

    @property
    def width(self) -> int:
        return max(int(each.stop) for each in self.columns.values())

    def profile(self, text: Windows) -> Profile:
        parts = []
        for name, counts in text.views.items():
            places, found = find(self.hashes[name], counts.hashes)
            buckets = (counts.hashes >> np.uint64(20)) % np.uint64(self.buckets[name])
            places = np.where(found, places, len(self.hashes[name]) + buckets.astype(int))
            columns = (places + self.columns[name].start).astype(np.int32)
            parts.append((counts.windows, columns, counts.values))
        windows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(windows, kind="stable")
        rows = windows[order], columns[order], values[order]
        sentences, spans = (
            (text.sentences, text.sentence_windows),
            sliding_window_view(text.edges, 2),
        )
        return Profile(len(text), self.width, *rows, *sentences, text.parse, spans)


def _runs(owners: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The entries of the chosen windows: each one's new window, and its old place."""
    starts, stops = np.searchsorted(owners, np.array([chosen, chosen + 1], owners.dtype))
    rows = np.repeat(np.arange(len(chosen), dtype=np.int32), stops - starts)
    return rows, starts[rows] + counting(stops - starts)
