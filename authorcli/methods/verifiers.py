"""Verification methods: each makes a `PairScorer` for a population of other writers."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from authorcli import plugins
from authorcli.errors import AuthorcliError
from authorcli.methods.population import Population
from authorcli.methods.resemblance import Cosine
from authorcli.records import SharedPath
from authorcli.style.profiles import Profile
from authorcli.style.representation import Representation, representation
from authorcli.syntax.parse import Parse

Section: TypeAlias = Any
"""The settings under the method's name; `None` if it has none."""


class PairScorer(Protocol):
    def score(self, known: Profile, unknown: Profile) -> float:
        """A finite number on any scale. Higher favours one author."""


class Comparison(NamedTuple):
    score: float
    shared_paths: tuple[SharedPath, ...]


@dataclass(frozen=True)
class VerificationMethod:
    similarity: Callable[[Parse, Parse], float] | None = None
    """A score from the known and the questioned text alone. Give either this or `scorer`."""
    needs_syntax: bool = False
    has_paper_preset: bool = False
    version: str = "1"
    """A calibration is not used once this differs from the one that made it."""
    scorer: Callable[[Population, Section, int], PairScorer] | None = None
    """Called with the population, the method's settings and the seed."""
    views: Sequence[str] | Callable[[Section, str], Mapping[str, Representation]] = ()
    """What the scorer reads: names, or a function of the method's settings and the language."""
    hides_topic: bool = False
    published: Callable[[Section, str, Parse, Parse], Comparison] | None = None
    """The paper's own score, if the paper decides by a threshold on it."""
    needs_writers: bool = False
    """The shipped statistics will not do for its population."""

    def views_for(self, settings: Section, language: str) -> Mapping[str, Representation]:
        if callable(self.views):
            return self.views(settings, language)
        return {name: representation(name) for name in self.views}


FUSION = VerificationMethod()
"""It has no score of its own, and weighs those of `fusion.members` together."""


@cache
def verification_method(name: str) -> VerificationMethod:
    plugin = plugins.find("verifier", name)
    method = plugin.load()
    if not isinstance(method, VerificationMethod) or not (
        method.similarity or method.scorer or plugin.is_built_in
    ):
        raise plugin.broken("it is not a VerificationMethod with a similarity or a scorer")
    return method if plugin.is_built_in else replace(method, scorer=partial(_PluginScorer, name))


def fusion_member(name: str) -> VerificationMethod:
    """A verifier; or a representation, on which texts are then compared by their cosine."""
    if plugins.find("verifier", name, "representation").kind == "representation":
        view = representation(name)
        return VerificationMethod(
            scorer=lambda population, settings, seed: Cosine(population, name),
            views=(name,),
            needs_syntax=view.needs_syntax,
            hides_topic=view.hides_topic,
        )
    if not (method := verification_method(name)).scorer:
        raise AuthorcliError(f"'{name}' has no score of its own; name other members.")
    return method


class _PluginScorer:
    """Reports a fault in another package's scorer as that package's."""

    def __init__(self, name: str, population: Population, settings: Section, seed: int) -> None:
        self._plugin = plugins.find("verifier", name)
        self._method = method = self._plugin.load()
        with self._plugin.blamed():
            self._own = method.scorer(population, settings, seed) if method.scorer else None

    def score(self, known: Profile, unknown: Profile) -> float:
        with self._plugin.blamed():
            if self._own is None:
                score = float(self._method.similarity(known.text(), unknown.text()))
            else:
                score = float(self._own.score(known, unknown))
        if not math.isfinite(score):
            raise self._plugin.broken(f"it gave the score {score}")
        return score
