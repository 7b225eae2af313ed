"""Texts that are copies or near-copies of each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from authorcli.features import units
from authorcli.hashing import ngrams, quarter_of
from authorcli.syntax.parse import Parse

_SHINGLE_WORDS = 8
_COPIED_SHARE = 0.25
_BOILERPLATE_TEXTS = 30  # A passage in more texts than this is a formula, not a copy.


class Copy(NamedTuple):
    text: int
    other: int
    share: float
    """Of the text, in the other."""


def near_copies(parses: Sequence[Parse]) -> list[Copy]:
    """Each pair is listed both ways round."""
    shingles = [quarter_of(ngrams(units.words(parse), _SHINGLE_WORDS)) for parse in parses]
    sizes = np.array([len(each) for each in shingles])
    _, places, spread = np.unique(np.concatenate(shingles), return_inverse=True, return_counts=True)
    telling = np.flatnonzero(((spread > 1) & (spread <= _BOILERPLATE_TEXTS))[places])
    telling = telling[np.argsort(places[telling])]
    shingle, text = places[telling], np.repeat(np.arange(len(parses)), sizes)[telling]
    # In this order, the texts that share a shingle are neighbours.
    pairs = [np.empty(0, int)]
    for gap in range(1, _BOILERPLATE_TEXTS):
        first, second = (
            each[shingle[gap:] == shingle[:-gap]] for each in (text[gap:], text[:-gap])
        )
        pairs += [first * len(parses) + second, second * len(parses) + first]
    codes, shared = np.unique(np.concatenate(pairs), return_counts=True)
    texts, others = np.divmod(codes, len(parses))
    copied = shared >= _COPIED_SHARE * np.minimum(sizes[texts], sizes[others])
    columns = (texts, others, shared / sizes[texts])
    return list(map(Copy, *(each[copied].tolist() for each in columns)))
