"""The built-in constituency parser: a BiLSTM tetra-tagger run by onnxruntime."""

import json
from collections.abc import Iterator
from importlib.resources import files

import numpy as np

from authorcli.arrays import Ints
from authorcli.batching import padded_batches
from authorcli.hashing import Vocabulary
from authorcli.runtime import metadata, open_session
from authorcli.syntax.parse import Parse, Trees
from authorcli.syntax.parser_features import token_features
from authorcli.syntax.tetra import Tag, best_sides, spans_from_tags
from authorcli.syntax.trees import Span, trees_from_spans

_BATCH_WORDS = 2000


def shipped_parser() -> bytes:
    return (files("authorcli.models") / "parser-en.onnx").read_bytes()


class ConstituencyParser:
    def __init__(self, weights: bytes) -> None:
        self._session = open_session(weights)
        stored = metadata(self._session)
        self._vocabulary = Vocabulary.loads(stored["vocabulary"])
        self._labels: list[str] = json.loads(stored["labels"])

    def __call__(self, parse: Parse) -> Trees:
        # Batches never mix texts: quantised activations would let one text sway another's trees.
        features = self._vocabulary.ids(token_features(parse))
        spans = [
            span
            for batch in padded_batches(parse.sentences(), len, _BATCH_WORDS)
            for span in self._spans(features, batch)
        ]
        return trees_from_spans(spans, len(parse))

    def _spans(self, features: Ints, sentences: list[range]) -> Iterator[Span]:
        lengths = np.array([len(sentence) for sentence in sentences], np.int32)
        padded = np.zeros((lengths.max(), len(sentences), features.shape[1]), np.int32)
        for row, sentence in enumerate(sentences):
            padded[: len(sentence), row] = features[sentence.start : sentence.stop]
        scores, labels = self._session.run(None, {"features": padded, "lengths": lengths})
        sides = best_sides(scores, lengths)
        chosen = np.take_along_axis(labels, sides[..., None], axis=2)[..., 0]
        for row, sentence in enumerate(sentences):
            steps = slice(2 * len(sentence) - 1)
            names = map(self._labels.__getitem__, chosen[row, steps].tolist())
            tags = list(map(Tag, sides[row, steps].tolist(), names))
            yield from spans_from_tags(tags, sentence.start)
