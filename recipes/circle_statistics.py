"""The circles' profiles, and the aggregate statistics that are shipped or used in their place."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.circles import CircleCard, Circles, CirclesCard
from authorcli.inference.verification.fusion import FusedMethods
from authorcli.inference.verification.measures import WRITER_WORDS, WRITERS, describe
from authorcli.methods.lambdag.background import Background
from authorcli.methods.population import Population
from authorcli.project.context import Context
from authorcli.runtime.arrays import Floats
from authorcli.settings import Settings
from authorcli.style.profiles import Profile
from authorcli.style.sentences import Sentences
from authorcli.syntax.pipelines import PINS
from recipes.circles import Circle
from recipes.data import PROJECT, remembered

SAMPLED_WRITERS, SAMPLED_WINDOWS = 12, 40
_BACKGROUND_WRITERS = 120
_ROUNDING = np.uint16(0xFFC0)  # Rates keep five binary digits, which halves the files.


class Profiled(NamedTuple):
    circle: Circle
    methods: FusedMethods
    profiles: list[Profile]


class _Summary(NamedTuple):
    card: CircleCard
    mean: Floats
    sentences: list[Sentences]


@lru_cache(2)
def profiled(name: str, has_syntax: bool = True) -> Profiled:
    return _profiled(name, has_syntax and name[:2] in PINS)


@remembered
def _profiled(name: str, has_syntax: bool) -> Profiled:
    circle = Circle.read(name, has_syntax)
    methods = VerifierChoice().methods(Settings(), circle.language, has_syntax)
    return Profiled(circle, methods, [methods.profile(each.parse) for each in circle.writers])


@remembered
def sample_of(name: str) -> list[Profile]:
    """A few of the circle's writers, to stand as a population of the wrong kind."""
    writers = _profiled(name, True).profiles[:SAMPLED_WRITERS]
    return [replace(w.take(range(min(w.size, SAMPLED_WINDOWS))), source=None) for w in writers]


@lru_cache(2)
def circles_of(names: tuple[str, ...]) -> Circles:
    summaries, language = list(map(_summary, names)), names[0][:2]
    space = VerifierChoice().methods(Settings(), language).space
    means = np.array([each.mean for each in summaries], np.float16).view(np.uint16)
    rounded = ((means + ~_ROUNDING // 2) & _ROUNDING).view(np.float16)
    share = _BACKGROUND_WRITERS // len(names)
    return Circles(
        CirclesCard(
            analysis=Context(PROJECT).find_pipeline(language).identity,
            circles=tuple(each.card for each in summaries),
        ),
        {view: rounded[:, columns] for view, columns in space.columns.items()},
        Background.of([writer for each in summaries for writer in each.sentences[:share]]),
    )


@remembered
def _summary(name: str) -> _Summary:
    _, methods, profiles = _profiled(name, True)
    population = Population.of(methods.space, profiles)
    separation = describe(population, methods.space.columns)
    # How many writers stand behind shipped statistics says nothing of the case's own circle.
    del separation[WRITERS], separation[WRITER_WORDS]
    card = CircleCard(name=name, writers=len(profiles), separation=separation)
    return _Summary(card, population.mean, [each.sentences for each in profiles])
