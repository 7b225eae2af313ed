"""Weighing a pair of texts: the first population that will do, its measures, and their ratio."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from authorcli.inference.verification.circles import Circles
from authorcli.inference.verification.fusion import COMMON_VIEW, FusedMethods
from authorcli.inference.verification.lr_system import LRSystem, Ratio, Refinement
from authorcli.inference.verification.measures import Measurer, Measures, evidence_in, is_read_by
from authorcli.inference.verification.normalisation import in_turn
from authorcli.inference.verification.reference import FEWEST_WRITERS, Reference
from authorcli.methods.population import Population
from authorcli.records import PopulationSource, PopulationUsed
from authorcli.style.profiles import WINDOW_WORDS, Profile
from authorcli.syntax.parse import Parse


class OtherWriters(NamedTuple):
    source: PopulationSource
    id: str
    texts: Mapping[str, Parse] | Reference
    """A calibration of format 1 has profiles, and no texts."""
    refinement: Refinement | None = None


class CircleMeasurer:
    """Measures a pair against the circles that its known text is typical of."""

    def __init__(self, methods: FusedMethods, circles: Circles) -> None:
        self.circles, self._columns = circles, methods.space.columns[COMMON_VIEW]
        self.chosen = lru_cache(4)(lambda known: circles.typical_of(known.mean[self._columns]))
        self.measurer = lru_cache(4)(
            lambda chosen: Measurer(
                methods, circles.population(chosen, methods.space), circles.separation(chosen)
            )
        )

    def __call__(self, known: Profile, unknown: Profile) -> Measures:
        gap = self.circles.genre_gap(known.mean[self._columns], unknown.mean[self._columns])
        return self.measurer(self.chosen(known))(known, unknown) | gap


@dataclass(frozen=True)
class Comparer:
    """The LR system with one population, for one case."""

    methods: FusedMethods
    system: LRSystem
    profile: Callable[[Parse], Profile]
    parts: Callable[[Profile, int], list[Profile]]
    measure: Callable[[Profile, Profile], Measures]
    population: Population | None
    used: PopulationUsed
    id: str
    refinement: Refinement | None = None

    def measures(self, known: Parse, unknown: Parse) -> Measures:
        """A side that is longer than training covers well is measured in parts of that length."""
        sides = zip((known, unknown), self.system.card.longest, strict=True)
        ours, theirs = (
            self.parts(self.profile(text), longest // WINDOW_WORDS) for text, longest in sides
        )
        rows = [self.measure(*pair) for pair in in_turn(ours, theirs)]
        return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}

    def ratio(self, measures: Measures) -> Ratio:
        return self.system([measures], [self.methods.key], self.refinement)[0]

    def leanings(self, measures: Measures) -> dict[str, float]:
        """The log10 ratio of each member alone."""
        scores = evidence_in(measures)
        members = [m for m in self.methods.members if {m, f"{m}_closeness"} & scores.keys()]
        alone = [{k: v for k, v in measures.items() if is_read_by([m], k)} for m in members]
        keys = [self.methods.key_of(each) for each in members]
        return {m: r.log10_lr for m, r in zip(members, self.system(alone, keys), strict=True)}


class Populations:
    def __init__(
        self,
        methods: FusedMethods,
        system: LRSystem,
        writers: OtherWriters | None,
        circles: Callable[[], Circles | None] = lambda: None,
    ) -> None:
        self._methods, self._system, self._writers = methods, system, writers
        # The shipped statistics know only the standard members, as they come.
        self._bare = bare = replace(methods, members=methods.standard)
        self._find_circles = circles
        self._bare_profile, self._parts = lru_cache(16)(bare.profile), lru_cache(16)(Profile.parts)
        self._profile = lru_cache(16)(lambda text: methods.profile(text, self.reference.space))
        self._holders = lru_cache(16)(lambda text: self.reference.holders_of(text))
        self.without = lru_cache(2)(self._without)

    @cached_property
    def reference(self) -> Reference:
        assert self._writers
        texts = self._writers.texts
        return texts if isinstance(texts, Reference) else Reference.of(texts, self._methods)

    @cached_property
    def _circles(self) -> CircleMeasurer | None:
        circles = self._find_circles()
        return CircleMeasurer(self._bare, circles) if circles else None

    def comparer(self, known: Parse, unknown: Parse, names: Collection[str | None]) -> Comparer:
        """A writer who has one of the case's `names`, or holds its texts, is left out."""
        if self._writers:
            own = self.reference.named(names) | self._holders(known) | self._holders(unknown)
            if len(self.reference.writers) - len(own) >= FEWEST_WRITERS:
                return self.without(frozenset(own))
        start = self._bare, self._system, self._bare_profile, self._parts
        if not self._circles:
            return Comparer(
                *start, Measurer(self._bare, None), None, PopulationUsed("shipped", 0), "shipped"
            )
        chosen = self._circles.chosen(self._bare_profile(known))
        cards = [self._circles.circles.card.circles[each] for each in chosen]
        used = PopulationUsed(
            "shipped", sum(c.writers for c in cards), tuple(c.name for c in cards)
        )
        return Comparer(
            *start, self._circles, self._circles.measurer(chosen).population, used, "shipped"
        )

    def _without(self, left_out: frozenset[int]) -> Comparer:
        assert self._writers
        kept = [each for n, each in enumerate(self.reference.writers) if n not in left_out]
        population = Population.of(self.reference.space, kept)
        return Comparer(
            self._methods,
            self._system,
            self._profile,
            self._parts,
            Measurer(self._methods, population),
            population,
            PopulationUsed(self._writers.source, len(kept)),
            self._writers.id,
            self._writers.refinement,
        )
