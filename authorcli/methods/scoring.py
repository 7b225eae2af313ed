"""Scoring a text with a trained graph. Nothing here imports torch."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self

import numpy as np
from onnxruntime import InferenceSession

from authorcli.methods.members import Encoder, other_version
from authorcli.runtime.arrays import Array, Floats
from authorcli.runtime.hashing import Vocabulary
from authorcli.style.representation import representation
from authorcli.syntax.parse import Parse, cut

_ENCODERS = {
    "views": "authorcli.methods.scoring:ViewEncoder",
    "delta": "authorcli.methods.delta:DeltaEncoder",
    "syntax_cnn": "authorcli.methods.syntax_cnn.encoding:CnnEncoder",
    "classifier": "authorcli.methods.plugin_member:ClassifierEncoder",
}
"""By name, so that only those that a model uses are imported."""


class MemberScores(NamedTuple):
    members: Floats
    """By member and author."""
    match: Floats
    """By author."""
    length: int
    """Of the pieces that these are the mean of."""


@dataclass(frozen=True)
class ViewEncoder:
    """Each view's feature ids and counts. Every model has one, for the match with candidates."""

    vocabularies: dict[str, Vocabulary]

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        vocabularies = {}
        for key, stored in state.items():
            name, _, version = key.partition("@")
            if (installed := representation(name).version) != (version or "1"):
                raise other_version(name, version or "1", installed)
            vocabularies[name] = Vocabulary.loads(stored)
        return cls(vocabularies)

    def state(self) -> dict[str, Any]:
        return {
            f"{name}@{representation(name).version}": each.dumps()
            for name, each in self.vocabularies.items()
        }

    def inputs(self, parse: Parse) -> dict[str, Array]:
        inputs: dict[str, Array] = {}
        for name, vocabulary in self.vocabularies.items():
            hashes, counts = representation(name).bag(parse)
            inputs |= {f"{name}_ids": vocabulary.ids(hashes), f"{name}_counts": counts}
        return inputs


class ModelScorer:
    def __init__(
        self, session: InferenceSession, encoders: Mapping[str, dict[str, Any]], piece_words: int
    ) -> None:
        self._session, self._piece_words = session, piece_words
        self._encoders: list[Encoder] = [
            resolve_name(_ENCODERS[name]).from_state(state) for name, state in encoders.items()
        ]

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
