"""Masked sentences as one array of hashed tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from authorcli.arrays import Hashes, Ints, counting
from authorcli.hashing import hash_string, hash_strings
from authorcli.syntax.parse import Parse
from authorcli.verification.lambdag.posnoise import posnoise

START, END = np.uint64(hash_string(" start")), np.uint64(hash_string(" end"))


@dataclass(frozen=True, eq=False)
class Sentences:
    tokens: Hashes
    """Each sentence closes with `END`."""
    lengths: Ints

    @classmethod
    def of(cls, parse: Parse, starts: Ints, language: str) -> Self:
        ends = np.r_[starts[1:], len(parse)]
        tokens = np.insert(hash_strings(posnoise(parse, language)), ends, END)
        return cls(tokens, np.diff(ends, prepend=0) + 1)

    @classmethod
    def joined(cls, parts: Sequence["Sentences"]) -> Self:
        return cls(
            np.concatenate([each.tokens for each in parts]),
            np.concatenate([each.lengths for each in parts]),
        )

    def take(self, chosen: Ints) -> "Sentences":
        starts, lengths = np.cumsum(self.lengths) - self.lengths, self.lengths[chosen]
        return Sentences(
            self.tokens[np.repeat(starts[chosen], lengths) + counting(lengths)], lengths
        )

    def preceding(self, reach: int) -> Iterator[Hashes]:
        """The token before each token, then the one before that, and so on."""
        earlier, starts = self.tokens, np.cumsum(self.lengths) - self.lengths
        for _ in range(reach):
            earlier = np.concatenate([earlier[:1], earlier[:-1]])
            earlier[starts] = START
            yield earlier
