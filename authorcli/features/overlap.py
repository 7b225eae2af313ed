"""Passages that two texts share, or that one repeats. They show copying, not style."""

from collections.abc import Sequence

import numpy as np

from authorcli.arrays import Flags, Hashes
from authorcli.hashing import hash_lowered, ngrams, quarter_of
from authorcli.syntax.parse import Parse

PASSAGE_WORDS = 12
"""Writers' stock phrases are shorter than this, counting punctuation marks."""


def passages(parse: Parse) -> Hashes:
    """The passage that starts at each word, whatever its case."""
    return ngrams(hash_lowered(parse.words), PASSAGE_WORDS)


def covered(parse: Parse, starts: Flags) -> Flags:
    """The words inside the passages that begin at `starts`."""
    if not starts.any():
        return np.zeros(len(parse), bool)
    return np.convolve(starts, np.ones(PASSAGE_WORDS, bool))


def found_in(parse: Parse, others: Hashes) -> Flags:
    return covered(parse, np.isin(passages(parse), others))


def without_repeats(parses: Sequence[Parse]) -> list[list[Parse]]:
    """What is left of each text when every passage counts only where it first occurs."""
    hashes = list(map(passages, parses))
    repeats = np.ones(sum(map(len, hashes)), bool)
    repeats[np.unique(np.concatenate(hashes), return_index=True)[1]] = False
    seen: set[str] = set()
    left = []
    for parse, starts in zip(
        parses, np.split(repeats, np.cumsum(list(map(len, hashes)))), strict=False
    ):
        left.append([] if parse.text in seen else parse.without(covered(parse, starts)))
        seen.add(parse.text)
    return left


def fingerprint(parse: Parse) -> Hashes:
    return quarter_of(passages(parse))
