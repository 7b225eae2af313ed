"""Tetra-tagging (Kitaev and Klein, 2020): a binary tree as two tags per word.

Each word, and each gap between words (the phrase that splits there), is tagged as a left or a
right child. Reading the tags in order builds the tree on a stack, which a left word deepens and
a right gap shortens. A tag sequence is a tree exactly when the stack never empties and ends at
depth 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from authorcli.arrays import Floats, Ints
from authorcli.syntax.trees import Span

LEFT, RIGHT = 0, 1
MAX_DEPTH = 12
FRAGMENT = "FRAG"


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


def tags_from_spans(spans: Sequence[Span], length: int) -> list[Tag]:
    """Tag one sentence's tree, binarised to the right."""
    labels = {(span.start, span.stop): span.label for span in spans}

    def visit(start: int, stop: int, side: int) -> list[Tag]:
        tag = Tag(side, labels.get((start, stop), ""))
        if stop - start == 1:
            return [tag]
        ends = (end for end in range(stop - 1, start, -1) if (start, end) in labels)
        split = next(ends, start + 1)
        return [*visit(start, split, LEFT), tag, *visit(split, stop, RIGHT)]

    return visit(0, length, LEFT)
