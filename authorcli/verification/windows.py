"""A text as equal windows. A mean over windows gets steadier with more text, but no larger."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from authorcli.arrays import Floats, Hashes, Ints
from authorcli.features.views import VIEWS, Bag, View, space_free_4grams
from authorcli.syntax.parse import Parse
from authorcli.verification.lambdag.sentences import Sentences
from authorcli.verification.settings import VerifierSettings

WINDOW_WORDS = 100


class ViewShape(NamedTuple):
    features: int
    """How many of the most widespread features have columns of their own."""
    buckets: int
    """The columns that all other features share, by hash. Without them, what sets a new genre or
    writer apart would go unseen."""
    power: float
    """Of a window's counts. Below 1 it damps the bursts that a subject causes."""


SHAPES = {
    "isg": ViewShape(4000, 8000, 1),
    "characters": ViewShape(6000, 20_000, 0),
    "frequent_words": ViewShape(500, 2000, 0.5),
    "punctuation": ViewShape(2500, 6000, 0.5),
    "masked": ViewShape(2000, 8000, 0.5),
    "dependencies": ViewShape(4000, 16_000, 0),
    "space_free_4grams": ViewShape(100_000, 1, 1),
}


class Counts(NamedTuple):
    """One view's features, window after window."""

    hashes: Hashes
    values: Floats
    windows: Ints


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


@dataclass(frozen=True)
class WindowReader:
    members: Sequence[str]
    settings: VerifierSettings
    language: str

    @property
    def views(self) -> list[str]:
        wanted = {*self.members}
        if "impostors" in wanted:
            wanted.add(self.settings.impostors.view)
        # The masked view also measures how like the reference a text is.
        return [name for name in SHAPES if name in wanted or name == "masked"]

    def __call__(self, parse: Parse) -> Windows:
        edges = np.linspace(0, len(parse), max(round(len(parse) / WINDOW_WORDS), 1) + 1).astype(int)
        pieces = [parse.excerpt(start, stop) for start, stop in pairwise(edges.tolist())]
        # A window inside one endless sentence still needs a sentence of its own.
        bare = np.diff(np.searchsorted(parse.sentence_starts, edges)) == 0
        starts = np.union1d(parse.sentence_starts, edges[:-1][bare])
        return Windows(
            edges,
            {name: _counts(self._bag(name), pieces, SHAPES[name].power) for name in self.views},
            Sentences.of(parse, starts, self.language),
            np.searchsorted(edges, starts, "right") - 1,
            parse,
        )

    def _bag(self, name: str) -> Callable[[Parse], Bag]:
        if name != "isg":
            return VIEWS.get(name, View(space_free_4grams, hides_topic=False)).bag
        from authorcli.verification.isg.verifier import IsgVerifier

        return IsgVerifier(self.settings.isg, self.language).bag


def _counts(bag: Callable[[Parse], Bag], pieces: list[Parse], power: float) -> Counts:
    hashes, counts = zip(*map(bag, pieces), strict=True)
    windows = np.repeat(np.arange(len(pieces), dtype=np.int32), list(map(len, hashes)))
    stretch = np.array([WINDOW_WORDS / len(piece) for piece in pieces], np.float32)
    return Counts(
        np.concatenate(hashes), np.concatenate(counts) ** power * stretch[windows], windows
    )
