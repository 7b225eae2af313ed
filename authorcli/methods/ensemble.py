"""Choosing the members of an attribution method, and training them into one ONNX graph."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import onnx

from authorcli.errors import AuthorcliError
from authorcli.methods.attributors import attribution_method
from authorcli.methods.delta import DeltaSettings, fit_delta
from authorcli.methods.examples import Examples
from authorcli.methods.linear.settings import LinearSettings
from authorcli.methods.linear.training import Match, fit_linear
from authorcli.methods.members import Encoder, TrainingEnvironment
from authorcli.methods.plugin_member import fit_classifier
from authorcli.methods.settings import AttributorSettings
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.runtime.arrays import Floats
from authorcli.runtime.onnx_graph import GraphBuilder
from authorcli.style.representation import representation

# Without "constituents", so that a method that reads no trees needs none.
_MATCH_ONLY = ("masked", "masked_dependencies")


@dataclass(frozen=True)
class EnsembleSettings:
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
            for view in dict.fromkeys(settings.linear.views if "views" in members else _MATCH_ONLY)
            if (has_syntax or not representation(view).needs_syntax)
            and (representation(view).hides_topic or not topic_blind)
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
            or any(representation(each).needs_trees for each in views)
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


@dataclass(frozen=True)
class Trained:
    graph: onnx.ModelProto
    """Gives `scores[member, author]` and `match[author]` for one piece of text."""
    encoders: dict[str, Encoder]
    members: list[str]
    held_out: Floats
    """By member, probe and author."""
    precisions: Floats
    match: Match


def train_members(
    examples: Examples, chosen: EnsembleSettings, environment: TrainingEnvironment
) -> Trained:
    graph = GraphBuilder()
    linear, match = fit_linear(examples, chosen.linear, graph, environment)
    components = {"views": linear}
    if chosen.delta:
        components["delta"] = fit_delta(examples, chosen.delta, graph)
    if chosen.classifier:
        components["classifier"] = fit_classifier(
            examples, chosen.classifier, graph, environment.seed
        )
    if chosen.syntax_cnn:
        from authorcli.methods.syntax_cnn.training import fit_syntax_cnn

        components["syntax_cnn"] = fit_syntax_cnn(examples, chosen.syntax_cnn, graph, environment)
    voting = (each for each in components.values() if chosen.views_vote or each is not linear)
    members = {name: member for each in voting for name, member in each.members.items()}
    rows = [graph("Unsqueeze", member.scores, [0]) for member in members.values()]
    graph.output(
        "scores", graph("Concat", *rows, axis=0), np.float32, [len(rows), examples.author_count]
    )
    graph.output("match", match.insiders.scores, np.float32, [examples.author_count])
    return Trained(
        graph.model(),
        {name: component.encoder for name, component in components.items()},
        list(members),
        np.stack([member.held_out for member in members.values()]),
        np.array([member.precision for member in members.values()]),
        match,
    )
