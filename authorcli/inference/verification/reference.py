"""Reference writers: choosing and parsing their texts, and drawing trials from them."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple, Self

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.gathering import gathered
from authorcli.inference.verification.calibration import SIZES
from authorcli.inference.verification.scorers import FusedMethods, PairScorers
from authorcli.inference.verification.trials import (
    MIN_WRITERS,
    Trials,
    Writer,
    held_out_trials,
    reachable_sizes,
)
from authorcli.methods.population import MIN_WRITERS_PER_FEATURE, ReferenceProfiles
from authorcli.runtime.arrays import Ints
from authorcli.runtime.progress import Progress
from authorcli.style.checks.set_aside import fingerprint, without_repeats
from authorcli.style.profiles import WINDOW_WORDS, FeatureSpace, Windows
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser

MOST_WRITERS = 100
MOST_CHARACTERS = 56_000
"""The most that is read of each writer. It is enough for the longest trials."""


class WriterTexts(NamedTuple):
    """All of one writer's text, without repeats."""

    parse: Parse
    work_ends: Ints

    @classmethod
    def of(cls, works: Sequence[Sequence[Parse]]) -> Self:
        left = iter(without_repeats([text for work in works for text in work]))
        kept = [[part for _ in work for part in next(left)] for work in works]
        ends = np.cumsum([sum(map(len, work)) for work in kept])
        return cls(join([part for work in kept for part in work]), ends)

    def writer(self, windows: Windows, space: FeatureSpace) -> Writer:
        words = np.stack([windows.edges[:-1], windows.edges[1:] - 1], axis=1)
        return Writer(space.profile(windows), np.searchsorted(self.work_ends, words, "right"))


class LabelledPair(NamedTuple):
    known: Parse
    unknown: Parse
    same: bool
    writers: frozenset[int]
    """The reference writers whose texts are in this pair, and who are left out for it."""


@dataclass(frozen=True, eq=False)
class Reference:
    methods: FusedMethods
    profiles: ReferenceProfiles
    writers: Sequence[Writer]

    @classmethod
    def of(
        cls, writer_texts: Sequence[WriterTexts], methods: FusedMethods, advance: Callable[[], None]
    ) -> Self:
        windows = []
        for each in writer_texts:
            windows.append(methods.windows(each.parse))
            advance()
        space = FeatureSpace.fit(windows, MIN_WRITERS_PER_FEATURE)
        writers = [
            each.writer(read, space) for each, read in zip(writer_texts, windows, strict=True)
        ]
        prints = [fingerprint(each.parse) for each in writer_texts]
        return cls(
            methods, ReferenceProfiles(space, [each.profile for each in writers], prints), writers
        )

    @cached_property
    def has_separate_works(self) -> bool:
        return reachable_sizes(self.writers, (1, 1)) is not None

    @cached_property
    def _divided(self) -> Sequence[Writer]:
        return self.writers if self.has_separate_works else [w.undivided() for w in self.writers]

    def reachable(self, sizes: tuple[int, int]) -> tuple[int, int] | None:
        return reachable_sizes(self._divided, sizes)

    def grid(self) -> list[tuple[int, int]]:
        """Every pair of sizes up to the largest that the writers can supply."""
        largest = self.reachable((SIZES[-1], SIZES[-1]))
        if not largest:
            return []
        known, unknown = ([*(n for n in SIZES if n < top * 0.7), top] for top in largest)
        return list(product(known, unknown))

    def trials(self, sizes: tuple[int, int], seed: int) -> Trials:
        return held_out_trials(self.profiles, self._divided, sizes, self.methods, seed)

    def trials_of(self, pairs: Sequence[LabelledPair], seed: int) -> Trials:
        rows, space = [], self.profiles.space
        for known, unknown, same, writers in pairs:
            scorer = PairScorers(self.profiles.population(writers), self.methods, seed)
            profiles = (space.profile(self.methods.windows(each)) for each in (known, unknown))
            rows.append((scorer(*profiles), same))
        return Trials.of(rows, len(self.writers))


def parse_writers(
    documents: Sequence[Document], parser: Parser, budget: int = MOST_CHARACTERS
) -> list[WriterTexts]:
    """A text with no author is taken for a writer's only work."""
    by_author: dict[str, dict[str, list[Document]]] = defaultdict(lambda: defaultdict(list))
    documents = gathered(Formulas.of(documents).removed_from_all(documents))
    # A text that is listed twice would be a different-author trial of one author.
    for each in {each.text: each for each in documents}.values():
        by_author[each.author or each.id][each.work or each.id].append(each)
    authors = sorted(by_author)
    random.Random(0).shuffle(authors)
    authors.sort(key=lambda name: -min(sum(map(_size, by_author[name].values())), budget))
    chosen = [_both_ends(list(by_author[name].values()), budget) for name in authors[:MOST_WRITERS]]
    parses = iter(parser.parse_all([*chain(*chain(*chosen))]))
    writer_texts = [
        WriterTexts.of([[next(parses) for _ in work] for work in works]) for works in chosen
    ]
    return [each for each in writer_texts if len(each.parse) >= WINDOW_WORDS]


def read_reference(
    name: Source, writer_texts: Sequence[WriterTexts], methods: FusedMethods, progress: Progress
) -> Reference:
    if len(writer_texts) < MIN_WRITERS:
        raise AuthorcliError(
            f"{name} has {len(writer_texts)} writers with at least {WINDOW_WORDS} words; "
            f"give at least {MIN_WRITERS}, and 30 or more if you can."
        )
    with progress.task("Reading the reference", len(writer_texts)) as advance:
        return Reference.of(writer_texts, methods, lambda: advance(1, ""))


def sizes_within(name: Source, reference: Reference, sizes: tuple[int, int]) -> tuple[int, int]:
    if not (reachable := reference.reachable(sizes)):
        raise AuthorcliError(
            f"{name} has too few writers with {2 * WINDOW_WORDS} words or more; add text."
        )
    return reachable


def _size(work: list[Document]) -> int:
    return sum(len(each.text) for each in work)


def _both_ends(works: list[list[Document]], budget: int) -> list[list[Document]]:
    """The first and last works, which are the least likely to share a period or a subject."""
    share = budget // min(len(works), 2)
    ends: tuple[list[list[Document]], ...] = [], []
    for taken, order in zip(ends, (1, -1), strict=True):
        spent = 0
        for work in works[::order][: len(works) - len(ends[0]) if order < 0 else -1]:
            if spent < share:
                taken.append(_at_most(work, share))
                spent += _size(taken[-1])
    return ends[0] + ends[1][::-1]


def _at_most(work: list[Document], characters: int) -> list[Document]:
    """From a long text, the middle: it is clear of title pages."""
    kept: list[Document] = []
    for each in work:
        if _size(kept) < characters:
            start = max(len(each.text) - characters, 0) // 2
            start = each.text.rfind(" ", 0, start) + 1
            stop = each.text.find(" ", start + characters)
            kept.append(replace(each, text=each.text[start : stop if stop > 0 else None].strip()))
    return kept
