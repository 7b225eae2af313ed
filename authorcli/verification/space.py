"""The features that a population shares, and texts as samples of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from authorcli.arrays import Floats, Hashes, Ints, counting
from authorcli.hashing import Vocabulary, distinct, find
from authorcli.syntax.parse import Parse, join
from authorcli.verification.lambdag.sentences import Sentences
from authorcli.verification.windows import SHAPES, Windows


@dataclass(frozen=True, eq=False)
class Sample:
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
    """Where each window starts and stops in `source`. A stored sample has neither."""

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

    def take(self, windows: Ints | range) -> "Sample":
        """`windows` must ascend."""
        chosen = np.asarray(windows)
        rows, kept = _runs(self.windows, chosen)
        sentence_rows, sentences = _runs(self.sentence_windows, chosen)
        return Sample(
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

    def parts(self, size: int, most: int) -> list["Sample"]:
        """Runs of `size` windows that cover the sample, or `most` evenly spaced ones.

        They are consecutive, as a trial's are: windows from all over would make a smoother text.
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
class Space:
    """Each view's sorted hashes and then its buckets, laid end to end as columns."""

    hashes: dict[str, Hashes]

    @classmethod
    def fit(cls, writers: Sequence[Windows], min_writers: int) -> Self:
        return cls(
            {
                name: Vocabulary.fit(
                    (distinct(each.views[name].hashes) for each in writers),
                    min_writers,
                    SHAPES[name].features,
                ).hashes
                for name in writers[0].views
            }
        )

    @cached_property
    def columns(self) -> dict[str, slice]:
        ends = np.cumsum(
            [len(each) + SHAPES[name].buckets for name, each in self.hashes.items()]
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

    def sample(self, text: Windows) -> Sample:
        parts = []
        for name, counts in text.views.items():
            places, found = find(self.hashes[name], counts.hashes)
            buckets = (counts.hashes >> np.uint64(20)) % np.uint64(SHAPES[name].buckets)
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
        return Sample(len(text), self.width, *rows, *sentences, text.parse, spans)


def _runs(owners: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The entries of the chosen windows: each one's new window, and its old place."""
    starts, stops = np.searchsorted(owners, np.array([chosen, chosen + 1], owners.dtype))
    rows = np.repeat(np.arange(len(chosen), dtype=np.int32), stops - starts)
    return rows, starts[rows] + counting(stops - starts)
