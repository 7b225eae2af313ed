"""Scoring a text with a trained graph. Nothing here imports torch."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from onnxruntime import InferenceSession

from authorcli.arrays import Array, Floats
from authorcli.attribution.classifier.encoding import ClassifierEncoder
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
    "classifier": ClassifierEncoder,
}


class MemberScores(NamedTuple):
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

    def __call__(self, parse: Parse) -> MemberScores:
        pieces = cut(parse, self._piece_words)
        members, match = (
            np.mean(each, axis=0) for each in zip(*map(self._run, pieces), strict=True)
        )
        return MemberScores(members, match, len(pieces[0]))

    def inputs(self, parse: Parse) -> list[dict[str, Array]]:
        """The graph's inputs for each piece of the text."""
        return list(map(self._encode, cut(parse, self._piece_words)))

    def _encode(self, piece: Parse) -> dict[str, Array]:
        return {k: each for encoder in self._encoders for k, each in encoder.inputs(piece).items()}

    def _run(self, piece: Parse) -> list[Floats]:
        return list(self._session.run(["scores", "match"], self._encode(piece)))
