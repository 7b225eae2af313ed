"""Scoring a text with a trained graph. Nothing here imports torch."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from onnxruntime import InferenceSession

from authorcli.arrays import Floats
from authorcli.attribution.component import Encoder
from authorcli.attribution.delta.encoding import DeltaEncoder
from authorcli.attribution.linear.encoding import ViewEncoder
from authorcli.attribution.pieces import cut
from authorcli.attribution.syntax_cnn.encoding import CnnEncoder
from authorcli.syntax.parse import Parse

_ENCODERS: dict[str, type[Encoder]] = {
    "views": ViewEncoder,
    "delta": DeltaEncoder,
    "syntax_cnn": CnnEncoder,
}


class Scores(NamedTuple):
    members: Floats
    """By member and author."""
    match: Floats
    """By author."""
    length: int
    """Of the pieces that these are the mean of."""


class Scorer:
    def __init__(
        self, session: InferenceSession, encoders: Mapping[str, dict[str, Any]], piece_words: int
    ) -> None:
        self._session, self._piece_words = session, piece_words
        self._encoders = [_ENCODERS[name].from_state(state) for name, state in encoders.items()]

    def __call__(self, parse: Parse) -> Scores:
        pieces = cut(parse, self._piece_words)
        members, match = (
            np.mean(each, axis=0) for each in zip(*map(self._run, pieces), strict=True)
        )
        return Scores(members, match, len(pieces[0]))

    def _run(self, piece: Parse) -> list[Floats]:
        inputs = {
            name: each for encoder in self._encoders for name, each in encoder.inputs(piece).items()
        }
        return list(self._session.run(["scores", "match"], inputs))
