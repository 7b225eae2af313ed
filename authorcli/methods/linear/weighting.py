"""From a view's n-grams to a weighted vector of unit length."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from authorcli.runtime.arrays import Flags, Floats, Ints
from authorcli.runtime.hashing import UNKNOWN, Vocabulary, count_hashes
from authorcli.runtime.onnx_graph import GraphBuilder
from authorcli.runtime.workers import batches
from authorcli.style.representation import Bag, Representation
from authorcli.syntax.parse import Parse

_MIN_TEXTS = 2
_VOCABULARY_SAMPLE_WORDS = 3_000_000
_BLOCK_ENTRIES = 1 << 21
_WORDS_PER_TURN = 500_000
# Texts are taken in blocks: threads that make many small numpy calls contend for the GIL.
_EXTRACTING = threading.Lock()


class _Block(NamedTuple):
    """Several texts' n-grams end to end, with sublinear counts."""

    ids: Ints
    values: Floats
    sizes: Ints

    def unit_length(self, scales: Floats) -> Floats:
        rows = np.repeat(np.arange(len(self.sizes)), self.sizes)
        values = self.values * scales[self.ids]
        norms = np.sqrt(np.bincount(rows, values * values)).clip(min=1e-12).astype(np.float32)
        return values / norms[rows]


@dataclass(frozen=True, eq=False)
class Weighting:
    """value = (1 + ln count) × scale, over the vector's length.

    N-grams outside the vocabulary count towards that length. Otherwise an outsider, whose own
    words the vocabulary lacks, would seem closer to the candidates than held-out text does.
    """

    view: Representation
    vocabulary: Vocabulary
    scales: Floats
    borderline: Flags
    """The n-grams that one text fewer would have kept out of the vocabulary."""

    def matrix(self, parses: Sequence[Parse]) -> sparse.csr_array:
        return self._stack(_blocks(_bags(self.view, parses), self.vocabulary))

    def _stack(self, blocks: list[_Block]) -> sparse.csr_array:
        parts = []
        while blocks:
            block = blocks.pop(0)
            known = block.ids != UNKNOWN
            ends = np.r_[0, np.cumsum(known)][np.r_[0, np.cumsum(block.sizes)]].astype(np.int32)
            entries = (block.unit_length(self.scales)[known], block.ids[known], ends)
            parts.append(sparse.csr_array(entries, shape=(len(block.sizes), len(self.scales))))
        return sparse.vstack(parts, format="csr")


def add_weighting(graph: GraphBuilder, name: str, scales: Floats) -> tuple[str, str]:
    """Declare a view's inputs, and return its ids and their values."""
    ids = graph.input(f"{name}_ids", np.int32, [name])
    counts = graph.input(f"{name}_counts", np.float32, [name])
    sublinear = graph("Add", graph("Log", counts), np.float32(1))
    values = graph("Mul", sublinear, graph("Gather", scales, ids))
    return ids, graph("Div", values, graph("Max", graph("ReduceL2", values), np.float32(1e-12)))


def fit_weighting(
    view: Representation, parses: Sequence[Parse], limit: int
) -> tuple[Weighting, sparse.csr_array]:
    """The weighting, and the matrix of the texts it was fitted on."""
    stride = sum(map(len, parses)) // _VOCABULARY_SAMPLE_WORDS + 1
    sample = deque(_bags(view, parses[::stride]))
    size = min(limit, view.most_frequent or limit)
    hashes, spread = count_hashes(bag.hashes for bag in sample)
    # Ranking by spread, then by hash, lets us ask where an n-gram would rank with one text fewer.
    rank = spread + np.linspace(0.5, 0, len(hashes))
    cutoff = max(np.sort(rank)[-size], _MIN_TEXTS) if len(rank) > size else _MIN_TEXTS
    kept = rank >= cutoff
    vocabulary = Vocabulary(hashes[kept])
    borderline = np.zeros(len(vocabulary), bool)
    borderline[UNKNOWN + 1 :] = (rank[kept] - 1 < cutoff) & (stride == 1)
    others = _bags(view, [parse for index, parse in enumerate(parses) if index % stride])
    bags = (next(others) if index % stride else sample.popleft() for index in range(len(parses)))
    blocks = _blocks(bags, vocabulary)
    scale = _inverse_deviations if view.most_frequent else _root_idf
    weighting = Weighting(view, vocabulary, scale(blocks, len(vocabulary), len(parses)), borderline)
    return weighting, weighting._stack(blocks)


def _bags(view: Representation, parses: Sequence[Parse]) -> Iterator[Bag]:
    for batch in batches(parses, len, _WORDS_PER_TURN):
        with _EXTRACTING:
            bags = list(map(view.bag, batch))
        yield from bags


def _blocks(bags: Iterable[Bag], vocabulary: Vocabulary) -> list[_Block]:
    return [
        _Block(
            vocabulary.ids(np.concatenate([bag.hashes for bag in batch])),
            1 + np.log(np.concatenate([bag.counts for bag in batch])),
            np.array([len(bag.hashes) for bag in batch]),
        )
        for batch in batches(bags, lambda bag: len(bag.hashes), _BLOCK_ENTRIES)
    ]


def _root_idf(blocks: list[_Block], size: int, texts: int) -> Floats:
    """The square root softens IDF, which favours subject words over habits."""
    spread = np.sum([np.bincount(block.ids, minlength=size) for block in blocks], axis=0)
    spread[UNKNOWN] = 1
    return np.asarray(np.sqrt(1 + np.log((1 + texts) / (1 + spread))), np.float32)


def _inverse_deviations(blocks: list[_Block], size: int, texts: int) -> Floats:
    """Standardise the frequent words, as Delta does."""
    mean, mean_square = np.zeros((2, size))
    for block in blocks:
        values = block.unit_length(np.ones(size, np.float32))
        mean += np.bincount(block.ids, values, size) / texts
        mean_square += np.bincount(block.ids, values * values, size) / texts
    # The floor keeps a word that is steady by chance, in a handful of texts, from dominating.
    variance = np.maximum(mean_square - mean * mean, mean_square / texts)
    scales = np.divide(1, np.sqrt(variance), out=np.zeros(size), where=variance > 0)
    scales[UNKNOWN] = 0
    return scales.astype(np.float32)
