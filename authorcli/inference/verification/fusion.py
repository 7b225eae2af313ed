"""The members of a fusion, or one method alone, with their settings and language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from authorcli.methods.population import Population
from authorcli.methods.settings import FusionSettings, VerifierSettings
from authorcli.methods.verifiers import (
    Comparison,
    PairScorer,
    VerificationMethod,
    fusion_member,
    verification_method,
)
from authorcli.style.profiles import FeatureSpace, Profile
from authorcli.style.representation import Representation, representation
from authorcli.syntax.parse import Parse

FUSION = "fusion"
COMMON_VIEW = "masked"
"""Always counted, so that the quality measures have a view to read whatever the method."""
ALL_MEMBERS, WITHOUT_SYNTAX, SOME_MEMBERS, ANY_OTHER = "all", "without syntax", "some", "*"
"""The LR system was tried with the default fusion, with each standard member alone, with random
sets of them, and with one that it did not know."""


@dataclass(frozen=True)
class FusedMethods:
    members: Sequence[str]
    settings: VerifierSettings
    language: str
    method: str = FUSION
    has_syntax: bool = True
    seed: int = 0

    def member(self, name: str) -> VerificationMethod:
        return verification_method(name) if name == self.method else fusion_member(name)

    @cached_property
    def standard(self) -> list[str]:
        """The members whose own scale the LR system knows: the default ones, as they come."""
        own, usual = self.settings.section, VerifierSettings().section
        return [m for m in self.members if m in FusionSettings().members and own(m) == usual(m)]

    @cached_property
    def key(self) -> str:
        """Which of the LR system's trials speak for these members."""
        if len(self.members) == 1:
            return self.key_of(self.members[0])
        if self.settings != VerifierSettings():
            return SOME_MEMBERS
        return ALL_MEMBERS if self.has_syntax else WITHOUT_SYNTAX

    def key_of(self, member: str) -> str:
        return member if member in self.standard else ANY_OTHER

    @cached_property
    def views(self) -> Mapping[str, Representation]:
        views: dict[str, Representation] = {}
        for name in self.members:
            views |= self.member(name).views_for(self.settings.section(name), self.language)
        return views | {COMMON_VIEW: representation(COMMON_VIEW)}

    @cached_property
    def space(self) -> FeatureSpace:
        return FeatureSpace({name: view.shape.buckets for name, view in self.views.items()})

    @property
    def version(self) -> str:
        """The method's, followed by that of each member or view that is past its first."""
        members = ((name, self.member(name)) for name in self.members if name != self.method)
        parts = [(name, each.version) for name, each in members]
        parts += [(name, each.version) for name, each in self.views.items()]
        later = "".join(f"+{name}@{version}" for name, version in parts if version != "1")
        return verification_method(self.method).version + later

    def profile(self, parse: Parse, space: FeatureSpace | None = None) -> Profile:
        return (space or self.space).profile(parse, self.views, self.language)

    def scorer(self, name: str, population: Population) -> PairScorer:
        make = self.member(name).scorer
        assert make
        return make(population, self.settings.section(name), self.seed)

    def similarities(self, known: Parse, unknown: Parse) -> dict[str, float]:
        """The scores of the plugins that need no population."""
        texts = self.profile(known), self.profile(unknown)
        nobody = Population.of(self.space, texts)
        direct = (each for each in self.members if self.member(each).similarity)
        return {name: self.scorer(name, nobody).score(*texts) for name in direct}

    def comparisons(self, known: Parse, unknown: Parse) -> dict[str, Comparison]:
        """By each member's published formula, if it has one."""
        return {
            name: compare(self.settings.section(name), self.language, known, unknown)
            for name in self.members
            if (compare := self.member(name).published)
        }
