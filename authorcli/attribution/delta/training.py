"""A text is the z-scores of its frequent words' rates, and an author the mean of their texts'.

Burrows's distance is the mean absolute difference; the other is one minus the cosine.
"""

import numpy as np

from authorcli.arrays import Flags, ratio, spread_of
from authorcli.attribution.component import Component, Member
from authorcli.attribution.delta.encoding import RATES, DeltaEncoder
from authorcli.attribution.delta.settings import DeltaSettings
from authorcli.attribution.examples import Examples
from authorcli.features import units
from authorcli.hashing import Vocabulary
from authorcli.onnx_graph import GraphBuilder
from authorcli.runtime import open_session


def fit_delta(examples: Examples, settings: DeltaSettings, graph: GraphBuilder) -> Component:
    """The score is minus the distance."""
    words = map(units.spelled_words, examples.pieces)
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
