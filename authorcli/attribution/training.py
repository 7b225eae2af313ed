"""Training a plan's members into one graph."""

from dataclasses import dataclass

import numpy as np
import onnx

from authorcli.arrays import Floats
from authorcli.attribution.classifier.training import fit_classifier
from authorcli.attribution.component import Encoder
from authorcli.attribution.conditions import Conditions
from authorcli.attribution.delta.training import fit_delta
from authorcli.attribution.examples import Examples
from authorcli.attribution.linear.training import Match, fit_linear
from authorcli.attribution.plan import Plan
from authorcli.onnx_graph import GraphBuilder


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


def train_members(examples: Examples, plan: Plan, conditions: Conditions) -> Trained:
    graph = GraphBuilder()
    linear, match = fit_linear(examples, plan.linear, graph, conditions)
    components = {"views": linear}
    if plan.delta:
        components["delta"] = fit_delta(examples, plan.delta, graph)
    if plan.classifier:
        components["classifier"] = fit_classifier(examples, plan.classifier, graph, conditions.seed)
    if plan.syntax_cnn:
        from authorcli.attribution.syntax_cnn.training import fit_syntax_cnn

        components["syntax_cnn"] = fit_syntax_cnn(examples, plan.syntax_cnn, graph, conditions)
    voting = (each for each in components.values() if plan.views_vote or each is not linear)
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
