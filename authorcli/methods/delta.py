"""Burrows's Delta (2002) and cosine Delta (Smith and Aldridge, 2011).

A text is the z-scores of its frequent words' rates, and an author is the mean of their texts.
Burrows's distance is the mean absolute difference; the other is one minus the cosine.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from pydantic import PositiveInt

from authorcli.methods.members import Component, Member
from authorcli.runtime.arrays import Flags, Floats, ratio, spread_of
from authorcli.runtime.hashing import UNKNOWN, Vocabulary
from authorcli.runtime.schema import Schema
from authorcli.style.words import spelled_words
from authorcli.syntax.parse import Parse

if TYPE_CHECKING:
    from authorcli.methods.examples import Examples
    from authorcli.runtime.onnx_graph import GraphBuilder

RATES = "delta_rates"


class DeltaSettings(Schema):
    distance: Literal["cosine", "burrows"] = "cosine"
    most_frequent_words: PositiveInt = 1000


PAPER = {"distance": "burrows", "most_frequent_words": 150}


@dataclass(frozen=True)
class DeltaEncoder:
    vocabulary: Vocabulary

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(Vocabulary.loads(state["vocabulary"]))

    def state(self) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary.dumps()}

    def inputs(self, parse: Parse) -> dict[str, Floats]:
        ids = self.vocabulary.ids(spelled_words(parse))
        counts = np.bincount(ids, minlength=len(self.vocabulary))[UNKNOWN + 1 :]
        return {RATES: (counts / max(len(ids), 1)).astype(np.float32)}


def fit_delta(examples: "Examples", settings: DeltaSettings, graph: "GraphBuilder") -> Component:
    """The score is minus the distance."""
    from authorcli.runtime.onnx_graph import GraphBuilder  # Only training needs onnx.
    from authorcli.runtime.onnx_sessions import open_session

    words = map(spelled_words, examples.pieces)
    encoder = DeltaEncoder(Vocabulary.fit(words, 1, settings.most_frequent_words))
    rates = np.array([encoder.inputs(piece)[RATES] for piece in examples.pieces])

    def add_delta(target: GraphBuilder, rows: Flags) -> str:
        mean = rates[rows].mean(axis=0)
        scale = ratio(1, spread_of(rates[rows], axis=0, ddof=1)).astype(np.float32)
        own = (rows & (examples.authors == author) for author in range(examples.author_count))
        profiles = np.array([(rates[texts].mean(axis=0) - mean) * scale for texts in own])
        text = target(
            "Mul", target("Sub", target.input(RATES, np.float32, [len(mean)]), mean), scale
        )
        if settings.distance == "burrows":
            differences = target("Abs", target("Sub", profiles, text))
            return target("Neg", target("ReduceMean", differences, [1], keepdims=0))
        profiles /= np.linalg.norm(profiles, axis=1, keepdims=True).clip(min=1e-12)
        cosines = target("MatMul", profiles, target("LpNormalization", text))
        return target("Sub", cosines, np.float32(1))

    held_out = examples.unscored()
    for training, scored in examples.held_out():
        fold = GraphBuilder()
        fold.output("scores", add_delta(fold, training), np.float32, [examples.author_count])
        session = open_session(fold.model().SerializeToString())
        for probe in np.flatnonzero(scored):
            held_out[probe] = session.run(None, encoder.inputs(examples.probes[probe]))[0]
    scores = add_delta(graph, np.ones(len(rates), bool))
    return Component(encoder, {"delta": Member(scores, held_out)})
