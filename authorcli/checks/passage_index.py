"""Every passage of a model's known texts, for finding them again in a questioned text."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from authorcli.arrays import Flags, Hashes, Ints
from authorcli.features.overlap import covered, passages
from authorcli.hashing import find
from authorcli.syntax.parse import Parse

# In a large corpus a few long stock phrases recur by chance. Together they show no copying.
_STOCK_PHRASES, _SMALL_SHARE = 12, 0.05


class PassageIndex(NamedTuple):
    hashes: Hashes
    authors: Ints

    @classmethod
    def of(cls, parses: Sequence[Parse], authors: Ints) -> Self:
        each_text = list(map(passages, parses))
        hashes = np.concatenate(each_text)
        order = np.argsort(hashes)
        owners = np.repeat(authors.astype(np.int32), list(map(len, each_text)))
        return cls(hashes[order], owners[order])

    def find(self, parse: Parse) -> tuple[Flags, list[int]]:
        """The words that are in known passages, and those passages' authors."""
        places, found = find(self.hashes, passages(parse))
        held = covered(parse, found)
        if found.sum() < _STOCK_PHRASES and held.mean() < _SMALL_SHARE:
            return np.zeros_like(held), []
        return held, np.unique(self.authors[places[found]]).tolist()
