"""The built-in constituency parser: a BiLSTM tetra-tagger run by onnxruntime."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from authorcli.runtime.arrays import Floats, Hashes, Ints
from authorcli.runtime.hashing import Vocabulary, combine, hash_strings
from authorcli.runtime.onnx_sessions import metadata, open_session
from authorcli.runtime.workers import padded_batches
from authorcli.syntax.parse import NO_HEAD, Parse, Span, Trees, common_prefix, trees_from_spans

_BATCH_WORDS = 2000
_FARTHEST_HEAD = 8
_MOST_EDGES = 6
LEFT, RIGHT = 0, 1
MAX_DEPTH = 12
FRAGMENT = "FRAG"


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


def token_features(parse: Parse) -> Hashes:
    """A row of hashed features per word; the first is the word itself."""
    count = len(parse)
    # Index -1 stands for "no word" in the arrays below.
    tags, relations = hash_strings([*parse.tags, ""]), hash_strings([*parse.relations, ""])
    opened, closed, joint = [NO_HEAD] * count, [NO_HEAD] * count, [NO_HEAD] * count
    openings, closings = [0] * count, [0] * count
    for sentence in parse.sentences():
        ancestries = [(), *parse.ancestries(sentence), ()]
        shared = list(map(common_prefix, ancestries, ancestries[1:]))
        for place, word in enumerate(sentence):
            ancestry, before, after = ancestries[place + 1], shared[place], shared[place + 1]
            openings[word], closings[word] = len(ancestry) - before, len(ancestry) - after
            if openings[word]:
                opened[word] = ancestry[before]
            if closings[word]:
                closed[word] = ancestry[after]
            if after:
                joint[word] = ancestry[after - 1]

    lower = [word.lower() for word in parse.words]
    distance = np.where(parse.heads == NO_HEAD, 0, parse.heads - np.arange(count))
    columns = [
        hash_strings(lower),
        hash_strings([word[-3:] for word in lower]),
        np.array([word[0].isupper() + word.isupper() for word in parse.words]),
        tags[:-1],
        relations[:-1],
        tags[parse.heads],
        relations[parse.heads],
        distance.clip(-_FARTHEST_HEAD, _FARTHEST_HEAD) + _FARTHEST_HEAD,
        *(labels[words] for words in (opened, closed, joint) for labels in (tags, relations)),
        np.minimum(openings, _MOST_EDGES),
        np.minimum(closings, _MOST_EDGES),
    ]
    values = np.stack([column.astype(np.uint64) for column in columns], axis=1)
    return combine(np.arange(1, len(columns) + 1, dtype=np.uint64), values)


class Tag(NamedTuple):
    side: int
    label: str
    """Empty for a bare word, or a node that binarisation added."""


def best_sides(scores: Floats, lengths: Ints) -> Ints:
    """The best valid sides for a batch, by dynamic programming over the stack's depth.

    `scores[sentence, step, side]` alternates between words and gaps; `lengths` counts words.
    """
    batch, steps, _ = scores.shape
    best = np.full((batch, MAX_DEPTH + 2), -np.inf, np.float32)
    best[:, 0] = 0
    went_right = np.zeros((steps, batch, MAX_DEPTH + 1), bool)
    below, level, above = best[:, :-2], best[:, 1:-1], best[:, 2:]
    for step in range(steps):
        left = (level if step % 2 else below) + scores[:, step, LEFT, None]
        right = (above if step % 2 else level) + scores[:, step, RIGHT, None]
        went_right[step, :, 1:] = right > left
        np.maximum(left, right, out=level)
        best[:, 0] = -np.inf

    sides = np.zeros((batch, steps), np.int64)
    depth = np.ones(batch, np.int64)
    rows = np.arange(batch)
    for step in reversed(range(steps)):
        side = sides[:, step] = went_right[step, rows, depth]
        depth += (step < 2 * lengths - 1) * (side if step % 2 else side - 1)
    return sides


def spans_from_tags(tags: Sequence[Tag], first_word: int = 0) -> list[Span]:
    """The labelled phrases of a valid tag sequence. The last one covers the sentence."""
    spans: list[Span] = []
    # Per stack entry: where its subtree starts, and the phrases that await its last word.
    stack: list[tuple[int, list[tuple[int, str]]]] = []
    for step, (side, label) in enumerate(tags):
        word = first_word + step // 2
        if step % 2:
            start = stack[-1][0] if side == LEFT else stack.pop()[0]
            stack[-1][1].append((start, label))
            continue
        spans.append(Span(word, word + 1, label))
        if side == LEFT:
            stack.append((word, []))
        else:
            waiting = stack[-1][1]
            spans += [Span(start, word + 1, phrase) for start, phrase in reversed(waiting)]
            waiting.clear()
    *inner, root = spans
    return [*(span for span in inner if span.label), root._replace(label=root.label or FRAGMENT)]
