"""Which members a method has, given the language and whether topic words may be read."""

from dataclasses import dataclass
from typing import Self

from authorcli.attribution.delta.settings import DeltaSettings
from authorcli.attribution.linear.settings import LinearSettings
from authorcli.attribution.methods import attribution_method
from authorcli.attribution.settings import AttributorSettings
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.errors import AuthorcliError
from authorcli.features.views import VIEWS

# Without "constituents", so that a method that reads no trees needs none.
_MATCH_ONLY = ("masked", "masked_dependencies")


@dataclass(frozen=True)
class Plan:
    linear: LinearSettings
    views_vote: bool
    """If not, the views only tell candidates from outsiders."""
    syntax_cnn: SyntaxCnnSettings | None
    delta: DeltaSettings | None
    classifier: str | None
    """The name of the method that brings it."""
    needs_trees: bool

    @classmethod
    def of(
        cls, name: str, settings: AttributorSettings, has_syntax: bool, topic_blind: bool
    ) -> Self:
        method = attribution_method(name)
        members = method.members
        if topic_blind and ("delta" in members or (method.classifier and not method.hides_topic)):
            raise AuthorcliError(
                f"The {name} method counts content words too; use --topic-blind with another."
            )
        if method.needs_trees and not has_syntax:
            raise AuthorcliError(
                f"The {name} method needs trees, and the language has no pipeline; name one with "
                "--pipeline, or use another method."
            )
        views = tuple(
            view
            for view in (settings.linear.views if "views" in members else _MATCH_ONLY)
            if (has_syntax or not VIEWS[view].needs_syntax)
            and (VIEWS[view].hides_topic or not topic_blind)
        )
        network = None
        if "syntax_cnn" in members:
            is_alone = len(members) == 1 and not method.classifier
            network = _network(settings, is_alone, has_syntax, topic_blind)
        return cls(
            settings.linear.model_copy(update={"views": views}),
            "views" in members,
            network,
            settings.delta if "delta" in members else None,
            name if method.classifier else None,
            method.needs_trees
            or "constituents" in views
            or bool(network and network.syntax.enabled),
        )


def _network(
    settings: AttributorSettings, is_alone: bool, has_syntax: bool, topic_blind: bool
) -> SyntaxCnnSettings:
    network = settings.syntax_cnn
    if not is_alone:
        epochs = min(network.max_epochs, settings.training.ensemble_epochs)
        network = network.model_copy(update={"max_epochs": epochs})
    if topic_blind:
        network = network.with_towers(characters=False, words=False, masked=True)
    if not has_syntax:
        network = network.with_towers(syntax=False)
    if not network.towers:
        raise AuthorcliError("None of the chosen towers can be used on this corpus; enable others.")
    return network
