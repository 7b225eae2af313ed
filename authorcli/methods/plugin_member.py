"""A plugin's attributor as one member of a model. It scores outside the graph, which passes on
the result."""

import base64
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from authorcli import plugins
from authorcli.methods.attributors import State, attribution_method
from authorcli.methods.examples import Examples
from authorcli.methods.members import Component, Member, other_version
from authorcli.runtime.arrays import Flags, Floats, pack_arrays, unpack_arrays
from authorcli.syntax.parse import Parse

if TYPE_CHECKING:
    from authorcli.runtime.onnx_graph import GraphBuilder

SCORES = "classifier_scores"


@dataclass(frozen=True)
class ClassifierEncoder:
    """It holds the learned state as a model file does, so trials score exactly as the file will."""

    method: str
    version: str
    authors: int
    arrays: str
    values: str

    @classmethod
    def of(cls, method: str, authors: int, learned: State) -> Self:
        arrays = {name: each for name, each in learned.items() if isinstance(each, np.ndarray)}
        values = {name: each for name, each in learned.items() if name not in arrays}
        packed = base64.b64encode(pack_arrays(arrays)).decode()
        return cls(method, attribution_method(method).version, authors, packed, json.dumps(values))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        encoder = cls(**state)
        if (installed := attribution_method(encoder.method).version) != encoder.version:
            raise other_version(encoder.method, encoder.version, installed)
        return encoder

    def state(self) -> dict[str, Any]:
        return asdict(self)

    def inputs(self, parse: Parse) -> dict[str, Floats]:
        plugin = plugins.find("attributor", self.method)
        with plugin.blamed():
            scores = np.asarray(plugin.load().classifier.scores(self._learned, parse), np.float32)
        if scores.shape != (self.authors,) or not np.isfinite(scores).all():
            raise plugin.broken("it did not give one finite score for each author")
        return {SCORES: scores}

    @cached_property
    def _learned(self) -> State:
        return {**(unpack_arrays(base64.b64decode(self.arrays)) or {}), **json.loads(self.values)}


def fit_classifier(examples: Examples, method: str, graph: "GraphBuilder", seed: int) -> Component:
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
