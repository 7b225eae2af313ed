"""A reference without texts: counts of masked n-grams, from which sentences can be drawn."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from authorcli.runtime.arrays import Hashes, Ints
from authorcli.runtime.hashing import combine, find
from authorcli.style.sentences import END, START, Sentences

_MIN_WRITERS = 3
_SENTENCES, _LONGEST = 5000, 80


class Background(NamedTuple):
    """Bigrams and trigrams that several writers use, sorted by context."""

    contexts: Hashes
    tokens: Hashes
    counts: Ints

    @classmethod
    def of(cls, writers: Sequence[Sentences]) -> Self:
        contexts, tokens, ngrams = [], [], []
        for writer in writers:
            previous, before = writer.preceding(2)
            contexts.append(np.r_[previous, combine(previous, before)])
            tokens.append(np.tile(writer.tokens, 2))
            ngrams.append(combine(contexts[-1], tokens[-1]))
        _, firsts, counts = np.unique(np.concatenate(ngrams), True, return_counts=True)
        _, users = np.unique(np.concatenate(list(map(np.unique, ngrams))), return_counts=True)
        common = users >= _MIN_WRITERS
        kept, following = (np.concatenate(each)[firsts[common]] for each in (contexts, tokens))
        order = np.argsort(kept, kind="stable")
        return cls(kept[order], following[order], counts[common][order].astype(np.int32))

    def sentences(self) -> Sentences:
        random, ends = np.random.default_rng(0), np.r_[0, np.cumsum(self.counts)]
        words = np.full((_SENTENCES, _LONGEST + 2), END)
        words[:, :2] = START
        going = np.arange(_SENTENCES)
        for place in range(2, _LONGEST + 1):
            previous = words[going, place - 1]
            pairs = combine(previous, words[going, place - 2])
            contexts = np.where(find(self.contexts, pairs)[1], pairs, previous)
            low, high = (
                ends[np.searchsorted(self.contexts, contexts, side)] for side in ("left", "right")
            )
            going, low, high = (each[high > low] for each in (going, low, high))
            rows = np.searchsorted(ends, random.integers(low, high), "right") - 1
            words[going, place] = self.tokens[rows]
            going = going[self.tokens[rows] != END]
        lengths = (words[:, 2:] != END).sum(axis=1) + 1
        return Sentences(words[:, 2:][np.arange(_LONGEST) < lengths[:, None]], lengths)
