"""Which members a method has, given the language and whether topic words may be read."""

from dataclasses import dataclass

from authorcli.attribution.delta.settings import DeltaSettings
from authorcli.attribution.linear.settings import LinearSettings
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.errors import AuthorcliError
from authorcli.features.views import VIEWS


@dataclass(frozen=True)
class Plan:
    linear: LinearSettings
    views_vote: bool
    """If not, the views only tell candidates from outsiders."""
    syntax_cnn: SyntaxCnnSettings | None = None
    delta: DeltaSettings | None = None

    @property
    def needs_trees(self) -> bool:
        reads_paths = self.syntax_cnn is not None and self.syntax_cnn.syntax.enabled
        return reads_paths or "constituents" in self.linear.views

    def restricted(self, has_syntax: bool, topic_blind: bool) -> "Plan":
        if topic_blind and self.delta:
            raise AuthorcliError(
                "Delta counts content words too; use --topic-blind with another method."
            )
        views = tuple(
            name
            for name in self.linear.views
            if (has_syntax or not VIEWS[name].needs_syntax)
            and (VIEWS[name].hides_topic or not topic_blind)
        )
        network = self.syntax_cnn
        if network and topic_blind:
            network = network.with_towers(characters=False, words=False, masked=True)
        if network and not has_syntax:
            network = network.with_towers(syntax=False)
        if network and not network.towers:
            raise AuthorcliError(
                "None of the chosen towers can be used on this corpus; enable others."
            )
        return Plan(
            self.linear.model_copy(update={"views": views}), self.views_vote, network, self.delta
        )
