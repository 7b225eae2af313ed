"""Training a plan's members into one graph."""

from dataclasses import dataclass

import numpy as np
import onnx

from authorcli.arrays import Floats
from authorcli.attribution.component import Encoder
from authorcli.attribution.delta.training import fit_delta
from authorcli.attribution.examples import Examples
from authorcli.attribution.linear.training import Match, fit_linear
from authorcli.attribution.plan import Plan
from authorcli.choices import Device
from authorcli.onnx_graph import GraphBuilder
from authorcli.progress import Progress


@dataclass(frozen=True)
class Trained:
    graph: onnx.ModelProto
    """Gives `scores[member, author]` and `match[author]` for one piece of text."""
    encoders: dict[str, Encoder]
    members: list[str]
    held_out: Floats
    """By member, probe and author."""
    match: Match


def train_members(
    examples: Examples, plan: Plan, device: Device, seed: int, progress: Progress
) -> Trained:
    graph = GraphBuilder()
    linear, match = fit_linear(examples, plan.linear, graph, seed, progress)
    components = {"views": linear}
    members = dict(linear.members) if plan.views_vote else {}
    if plan.delta:
        components["delta"] = fit_delta(examples, plan.delta, graph)
        members |= components["delta"].members
    if plan.syntax_cnn:
        from authorcli.attribution.syntax_cnn.training import fit_syntax_cnn

        components["syntax_cnn"] = fit_syntax_cnn(
            examples, plan.syntax_cnn, graph, device, seed, progress
        )
        members |= components["syntax_cnn"].members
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
        match,
    )
