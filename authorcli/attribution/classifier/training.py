"""Fitting a plugin's classifier once for each fold, and once on everything."""

import numpy as np

from authorcli import plugins
from authorcli.arrays import Flags
from authorcli.attribution.classifier.encoding import SCORES, ClassifierEncoder
from authorcli.attribution.component import Component, Member
from authorcli.attribution.examples import Examples
from authorcli.onnx_graph import GraphBuilder


def fit_classifier(examples: Examples, method: str, graph: GraphBuilder, seed: int) -> Component:
    plugin = plugins.find("attributor", method)

    def fit(rows: Flags) -> ClassifierEncoder:
        texts = [examples.pieces[row] for row in np.flatnonzero(rows)]
        with plugin.blamed():
            learned = plugin.load().classifier.fit(texts, examples.authors[rows], seed)
            return ClassifierEncoder.of(method, examples.author_count, learned)

    held_out = examples.unscored()
    for training, scored in examples.held_out():
        encoder = fit(training)
        for probe in np.flatnonzero(scored):
            held_out[probe] = encoder.inputs(examples.probes[probe])[SCORES]
    scores = graph.input(SCORES, np.float32, [examples.author_count])
    return Component(fit(np.ones(len(examples.pieces), bool)), {method: Member(scores, held_out)})
