"""Cutting long texts, in training and in use alike."""

from itertools import pairwise

import numpy as np

from authorcli.syntax.parse import Parse


def cut(parse: Parse, longest: int) -> list[Parse]:
    """The fewest equal pieces of at most `longest` words."""
    ends = np.linspace(0, len(parse), -(-len(parse) // longest) + 1).astype(int).tolist()
    return [parse.excerpt(start, stop) for start, stop in pairwise(ends)]
