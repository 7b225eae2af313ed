"""The cases that the LR system learns from: each circle's writers under every kind of population.

A case's own writers, and in a bare case their whole circle, are never in its population.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from authorcli.inference.verification.fusion import COMMON_VIEW, FusedMethods
from authorcli.inference.verification.measures import Measurer, Measures
from authorcli.inference.verification.reference import FEWEST_WRITERS
from authorcli.inference.verification.weighing import CircleMeasurer
from authorcli.methods.population import Population
from authorcli.runtime.arrays import Ints
from authorcli.style.profiles import WINDOW_WORDS, Profile
from recipes.circle_statistics import circles_of, profiled, sample_of
from recipes.circles import FAMILY_OF, TRAINING_CIRCLES, Pair
from recipes.data import remembered

Setting: TypeAlias = Literal["reference", "wrong reference", "circle out", "family out", "none"]
_Population: TypeAlias = tuple[Setting, bool, Measurer | CircleMeasurer]
"""With whether it fits the case."""

ACROSS_KINDS = 0.5
_BATCHES, _HARD_BATCHES = 18, 4
_WRITERS_PER_BATCH, _RIVALS = 10, 3
_KNOWN_WORDS, _QUESTIONED_WORDS = (50, 10_000), (50, 5000)
_USUAL = (800, 5000), (200, 1500)
_LONG = (1500, 7000), (400, 3000)
_MANY, _MOST_OTHERS, _LONG_ATTEMPTS = 10, 30, 20
_SHORT = 3  # In windows. Texts this short are cut anew, since their windows vary in length.


class Case(NamedTuple):
    circle: str
    batch: int
    setting: Setting
    writer: int
    same: float
    """A half for texts of two kinds. No circle shows one writer in kinds that far apart, so such
    a pair is taught to count for neither side."""
    fits: bool
    """Whether the population is of the case's family."""
    measures: Measures


class _Trial(NamedTuple):
    writer: int
    known: Profile
    questioned: Profile
    same: float


@remembered
def cases_of(name: str) -> list[Case]:
    """Every sixth batch is split into words only, as a language without a pipeline is."""
    cases: list[Case] = []
    for number in sorted(range(_BATCHES), key=lambda number: number % 6 == 5):
        lot = np.random.default_rng([TRAINING_CIRCLES.index(name), number])
        cases += _Batch(name, number, number % 6 < 5, lot).cases()
    return cases


@remembered
def hard_cases_of(name: str) -> list[Case]:
    """Long texts, whose wrong reference is large, and of a circle that resembles their own."""
    cases: list[Case] = []
    for number in range(_BATCHES, _BATCHES + _HARD_BATCHES):
        lot = np.random.default_rng([TRAINING_CIRCLES.index(name), number])
        cases += _Batch(name, number, True, lot).hard_cases()
    return cases


class _WithAStranger(FusedMethods):
    @cached_property
    def standard(self) -> list[str]:
        return [*self.members[:-1]]


class _Batch:
    """A few writers' texts, all of one length, so that length tells nothing of the answer."""

    def __init__(self, name: str, number: int, has_syntax: bool, lot: np.random.Generator) -> None:
        self._name, self._number, self._lot = name, number, lot
        self._circle, self._methods, self._profiles = profiled(name, has_syntax)
        self._kin = [n for n in TRAINING_CIRCLES if n[:2] == name[:2] and n != name]
        self._strangers = [n for n in self._kin if FAMILY_OF[n] != FAMILY_OF[name]]
        self._words, pairs = self._draw()
        self._others = [n for n in lot.permutation(len(self._profiles)) if n not in pairs]
        self._known = {n: self._cut(n, pair.known, self._words[0]) for n, pair in pairs.items()}
        self._questioned = {
            n: self._cut(n, pair.questioned, self._words[1]) for n, pair in pairs.items()
        }

    def cases(self) -> Iterator[Case]:
        methods, has_syntax = self._methods, self._methods.has_syntax
        trials, strangers = [*self._within_circle()], self._strange_writers()
        across = self._across_kinds(strangers) if self._number % 2 else []
        settings: list[_Population] = [
            ("none", False, Measurer(methods, None)),
            ("reference", True, self._with_writers([self._profiles[n] for n in self._others])),
        ]
        if strangers and not across:
            settings.append(("wrong reference", False, self._with_writers(strangers)))
        if self._kin and has_syntax:
            if self._kin != self._strangers:
                settings.append(("circle out", True, _bare(methods, self._kin)))
            if self._strangers:
                settings.append(("family out", False, _bare(methods, self._strangers)))
        return self._measured(settings, trials + across)

    def hard_cases(self) -> Iterator[Case]:
        """In every other one that circle may be of their own family, and then counts as fitting."""
        settings: list[_Population] = []
        if names := self._kin if self._number % 2 else self._strangers:
            rates = next(iter(self._known.values())).mean[self._methods.space.columns[COMMON_VIEW]]
            near = names[self._lot.choice(circles_of(tuple(names)).typical_of(rates))]
            fits = near not in self._strangers
            settings.append(("wrong reference", fits, self._with_writers(profiled(near).profiles)))
        if self._strangers and not self._number % 2:
            settings.append(("family out", False, _bare(self._methods, self._strangers)))
        own = self._with_writers([self._profiles[n] for n in self._others])
        return self._measured([*settings, ("reference", True, own)], [*self._within_circle()])

    def _measured(self, settings: list[_Population], trials: list[_Trial]) -> Iterator[Case]:
        for setting, fits, measure in settings:
            for writer, known, questioned, same in trials:
                measures = measure(known, questioned)
                yield Case(self._name, self._number, setting, writer, same, fits, measures)

    def _draw(self) -> tuple[list[int], dict[int, Pair]]:
        """Half of the batches have the lengths that cases most often do."""
        count = min(_WRITERS_PER_BATCH, len(self._profiles) // 2)
        attempts = itertools.count()
        while True:
            ranges = (_KNOWN_WORDS, _QUESTIONED_WORDS) if self._lot.random() < 0.5 else _USUAL
            is_long = self._number >= _BATCHES and next(attempts) < _LONG_ATTEMPTS
            words = [self._between(*each) for each in (_LONG if is_long else ranges)]
            known, questioned = (max(round(each / WINDOW_WORDS), 1) for each in words)
            order = self._lot.permutation(len(self._profiles)).tolist()
            drawn = (self._circle.pair(n, (known, questioned), self._lot) for n in order)
            if len(pairs := [each for each in drawn if each][:count]) > _RIVALS:
                return words, {each.writer: each for each in pairs}

    def _between(self, least: float, most: float) -> int:
        return round(math.exp(self._lot.uniform(math.log(least), math.log(most))))

    def _cut(self, writer: int, windows: Ints, words: int) -> Profile:
        profile = self._profiles[writer].take(windows)
        if len(windows) > _SHORT:
            return profile
        return self._methods.profile(profile.text().excerpt(0, words))

    def _within_circle(self) -> Iterator[_Trial]:
        """For every other known text, one rival is the text nearest to it in subject."""
        writers = [*self._known]
        for place, writer in enumerate(writers):
            rivals = writers[place + 1 :] + writers[:place]
            if place % 2:
                rivals.insert(0, rivals.pop(self._nearest_in_subject(writer, rivals)))
            for other in (writer, *rivals[:_RIVALS]):
                known, questioned = self._known[writer], self._questioned[other]
                yield _Trial(writer, known, questioned, float(other == writer))

    def _nearest_in_subject(self, writer: int, rivals: list[int]) -> int:
        """By the words that few of the batch's texts use."""
        columns = self._methods.space.columns["frequent_words"]
        uses = np.array([self._questioned[each].mean[columns] > 0 for each in rivals])
        known = np.array([each.mean[columns] > 0 for each in self._known.values()])
        rarity = (self._known[writer].mean[columns] > 0) / np.maximum(known.sum(axis=0), 1) ** 2
        return int(np.argmax(uses @ rarity / np.sqrt(uses.sum(axis=1))))

    def _strange_writers(self) -> list[Profile]:
        if not (self._strangers and self._methods.has_syntax):
            return []
        return sample_of(self._lot.choice(self._strangers))

    def _across_kinds(self, strangers: list[Profile]) -> list[_Trial]:
        size = next(iter(self._questioned.values())).size
        texts = (each.take(range(size)) for each in strangers if each.size >= size)
        return [
            _Trial(*known, text, ACROSS_KINDS)
            for known, text in zip(self._known.items(), texts, strict=False)
        ]

    def _with_writers(self, writers: list[Profile]) -> Measurer:
        """Half of the populations have little of each writer. In a third of them, one member
        stands in for a plugin, of which the system knows nothing."""
        is_little = self._lot.random() < 0.5 and self._number < _BATCHES
        most = self._between(1, 60) if is_little else max(each.size for each in writers)
        count = self._between(FEWEST_WRITERS if self._number < _BATCHES else _MANY, _MOST_OTHERS)
        kept = [each.take(range(min(each.size, most))) for each in writers[:count]]
        methods = self._methods
        if self._number % 3 == 2 and self._number < _BATCHES:
            # With the stand-in last, it is the one that `_WithAStranger` disowns.
            members = self._lot.permutation(methods.members).tolist()
            methods = _WithAStranger(
                members, methods.settings, methods.language, has_syntax=methods.has_syntax
            )
        return Measurer(methods, Population.of(self._methods.space, kept))


def _bare(methods: FusedMethods, names: list[str]) -> CircleMeasurer:
    return CircleMeasurer(methods, circles_of(tuple(names)))
