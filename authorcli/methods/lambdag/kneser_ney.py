"""Interpolated Kneser-Ney models, many fitted at once.

A model's number is kept in the low bits of its n-grams' hashes. One sort per order then counts
the n-grams of all models, and one search finds an n-gram in all of them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from authorcli.runtime.arrays import Floats, Hashes, Ints, counting
from authorcli.runtime.hashing import combine
from authorcli.style.sentences import Sentences

_MODEL_BITS = np.uint64(1023)


class _Order(NamedTuple):
    """P(token | context) = share of the n-gram + reserve of the context × P at the order below."""

    ngrams: Hashes
    shares: Floats
    contexts: Hashes
    reserves: Floats


class Grammars:
    def __init__(self, samples: Sequence[Sentences], order: int, discount: float) -> None:
        text = Sentences.joined(samples)
        owners = np.repeat(np.arange(len(samples)), [len(each.tokens) for each in samples])
        models = owners.astype(np.uint64)
        self._orders: list[_Order] = []
        counted: Ints | slice = slice(None)
        for contexts, hashes in reversed(list(_ngrams(text, order))):
            ngrams, places = np.unique(hashes | models, return_inverse=True)
            examples = np.empty(len(ngrams), int)
            examples[places] = np.arange(len(places))
            # Below the top order, an n-gram counts once for each distinct word before it.
            counts, counted = np.bincount(places[counted]), examples
            distinct, groups = np.unique((contexts | models)[examples], return_inverse=True)
            totals = np.bincount(groups, counts)
            shares = (counts - discount) / totals[groups]
            reserves = discount * np.bincount(groups) / totals
            self._orders.insert(0, _Order(ngrams, shares, distinct, reserves))
        # One more than the vocabulary: all unseen words share that one.
        self._uniform = 1 / (np.bincount(owners[counted]) + 1)

    def log10(self, text: Sentences) -> Floats:
        """Each token's log probability, as [model, token]."""
        count, alive = len(self._uniform), np.arange(len(text.tokens))
        probabilities = np.tile(self._uniform, len(alive))
        for order, (contexts, ngrams) in zip(
            self._orders, _ngrams(text, len(self._orders)), strict=True
        ):
            rows, cells, found = _matches(order.contexts, contexts, alive, count)
            probabilities[cells] *= order.reserves[rows]
            rows, cells, _ = _matches(order.ngrams, ngrams, alive := found, count)
            probabilities[cells] += order.shares[rows]
        return np.log10(probabilities).reshape(-1, count).T


def _ngrams(text: Sentences, order: int) -> Iterator[tuple[Hashes, Hashes]]:
    """Each token's context and n-gram, from the unigram up."""
    contexts = np.ones(len(text.tokens), np.uint64)
    for earlier in text.preceding(order):
        yield contexts & ~_MODEL_BITS, combine(contexts, text.tokens) & ~_MODEL_BITS
        contexts = combine(contexts, earlier)


def _matches(table: Hashes, hashes: Hashes, tokens: Ints, models: int) -> tuple[Ints, Ints, Ints]:
    """The table's rows for those tokens, their flat [token, model] places, and the tokens found."""
    wanted = hashes[tokens]
    starts = table.searchsorted(wanted)
    sizes = table.searchsorted(wanted | _MODEL_BITS, "right") - starts
    rows = np.repeat(starts, sizes) + counting(sizes)
    cells = np.repeat(tokens * models, sizes) + (table[rows] & _MODEL_BITS).astype(int)
    return rows, cells, tokens[sizes > 0]
