"""Other writers whose texts are at hand: which of their texts are read, and who is left out."""

import random
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.gathering import gathered
from authorcli.evidence.writers import plain_spelling
from authorcli.inference.verification.fusion import FusedMethods
from authorcli.runtime.arrays import Hashes, Ints
from authorcli.style.checks.set_aside import fingerprint, without_repeats
from authorcli.style.profiles import WINDOW_WORDS, FeatureSpace, Profile
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser

FEWEST_WRITERS, MOST_WRITERS = 3, 100
WRITER_CHARACTERS = 45_000
"""The most that is read of one writer: as much as the LR system's training writers had."""
_ALL_CHARACTERS = 600_000
_HELD = 0.1
"""A writer who holds this share of a text did not come by it through stock phrases."""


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


@dataclass(frozen=True, eq=False)
class Reference:
    space: FeatureSpace
    writers: Sequence[Profile]
    passages: Sequence[Hashes]
    """A fingerprint of each writer's texts."""
    names: Sequence[str] = ()

    @classmethod
    def of(cls, texts: Mapping[str, Parse], methods: FusedMethods) -> Self:
        profiles = list(map(methods.profile, texts.values()))
        return cls(methods.space, profiles, list(map(fingerprint, texts.values())), [*texts])

    def named(self, names: Collection[str | None]) -> set[int]:
        wanted = {plain_spelling(each) for each in names if each}
        return {n for n, each in enumerate(self.names) if plain_spelling(each) in wanted}

    def holders_of(self, text: Parse) -> set[int]:
        """The writers who are likely to be the text's author, because they hold part of it."""
        (hashes, owners), own = self._index, fingerprint(text)
        counts = np.bincount(owners[np.isin(hashes, own)], minlength=len(self.writers))
        sizes = np.minimum([len(each) for each in self.passages], len(own))
        return set(np.flatnonzero(counts > sizes * _HELD).tolist())

    @cached_property
    def _index(self) -> tuple[Hashes, Ints]:
        """A passage that several writers share is boilerplate, and points to none of them."""
        owners = np.repeat(np.arange(len(self.passages)), [len(each) for each in self.passages])
        hashes, firsts, counts = np.unique(np.concatenate(self.passages), True, return_counts=True)
        return hashes[counts == 1], owners[firsts[counts == 1]]


def parse_writers(documents: Sequence[Document], parser: Parser) -> dict[str, Parse]:
    """By name, the writers with the most text. A text with no author is a writer's only work."""
    by_author: dict[str, list[Document]] = defaultdict(list)
    # A text that is listed twice would make one writer count as two.
    for each in {each.text: each for each in documents}.values():
        by_author[each.author or each.id].append(each)
    authors = sorted(by_author)
    random.Random(0).shuffle(authors)
    authors.sort(key=lambda name: -min(_size(by_author[name]), WRITER_CHARACTERS))
    del authors[MOST_WRITERS:]
    budget = min(WRITER_CHARACTERS, _ALL_CHARACTERS // max(len(authors), 1))
    chosen = {name: _sample(by_author[name], budget) for name in authors}
    parses = iter(parser.parse_all([*chain(*chosen.values())]))
    texts = {k: WriterTexts.of([[next(parses) for _ in own]]) for k, own in chosen.items() if own}
    return {name: each.parse for name, each in texts.items() if len(each.parse) >= WINDOW_WORDS}


def enough_writers(name: Source, writers: dict[str, Parse]) -> dict[str, Parse]:
    if len(writers) < FEWEST_WRITERS:
        raise AuthorcliError(
            f"{name} has {len(writers)} writers with at least {WINDOW_WORDS} words; give at least "
            f"{FEWEST_WRITERS}, and a dozen if you can."
        )
    return writers


def _size(texts: list[Document]) -> int:
    return sum(len(each.text) for each in texts)


def _sample(texts: list[Document], budget: int) -> list[Document]:
    """Texts from all of a writer's period. From a long one, the middle, clear of title pages."""
    texts = [each for each in gathered(Formulas.of(texts).removed_from_all(texts)) if each.text]
    longest = budget // min(len(texts) or 1, 2) if _size(texts) > budget else budget
    total, kept = sum(min(len(each.text), longest) for each in texts), []
    count = max(min(len(texts) * budget // max(total, 1), len(texts)), min(len(texts), 2))
    for each in (texts[n] for n in np.linspace(0, len(texts) - 1, count).astype(int)):
        start = each.text.rfind(" ", 0, max(len(each.text) - longest, 0) // 2) + 1
        stop = each.text.find(" ", start + longest)
        kept.append(replace(each, text=each.text[start : stop if stop > 0 else None].strip()))
    return kept
