"""Views of a text: each a bag of hashed n-grams of one kind."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from authorcli.arrays import Flags, Floats, Hashes, Ints, counting
from authorcli.features import units
from authorcli.hashing import combine, hash_lowered, hash_strings, ngrams
from authorcli.syntax.parse import Parse


class Bag(NamedTuple):
    hashes: Hashes
    counts: Floats


@dataclass(frozen=True)
class View:
    extract: Callable[[Parse], Hashes]
    hides_topic: bool
    needs_syntax: bool = False
    most_frequent: int | None = None
    """Keep only this many features, and standardise them."""

    def bag(self, parse: Parse) -> Bag:
        hashes, counts = np.unique(self.extract(parse), return_counts=True)
        return Bag(hashes, counts.astype(np.float32))


def _together(*kinds: Hashes) -> Hashes:
    """Equal hashes of different kinds stay distinct."""
    return np.concatenate([hashes + np.uint64(kind << 32) for kind, hashes in enumerate(kinds)])


def _runs(sequence: Hashes, orders: Iterable[int]) -> list[Hashes]:
    return [ngrams(sequence, order) for order in orders]


def characters(parse: Parse) -> Hashes:
    return _together(*(units.character_ngrams(parse, order) for order in (1, 2, 3, 4)))


def space_free_4grams(parse: Parse) -> Hashes:
    """Runs of four characters inside a word, and shorter words whole."""
    return hash_strings(
        [word[at : at + 4] for word in parse.text.split() for at in range(max(len(word) - 3, 1))]
    )


def punctuation(parse: Parse) -> Hashes:
    return _together(*_runs(units.shapes(parse), (2, 3, 4, 6, 8)))


def words(parse: Parse) -> Hashes:
    return _together(*_runs(units.words(parse), (1, 2)))


def frequent_words(parse: Parse) -> Hashes:
    return hash_lowered(parse.words)


def masked(parse: Parse) -> Hashes:
    return _together(*_runs(units.masked_words(parse), (1, 2, 3)))


def _arcs(parse: Parse, nodes: Hashes) -> Hashes:
    """Syntactic n-grams: each node with its relation, then its head, or the relation above."""
    relations = hash_strings(parse.relations)
    # A root's head is index -1.
    head, head_relation = (
        np.append(each, np.uint64(0))[parse.heads] for each in (nodes, relations)
    )
    precedes = (parse.heads > np.arange(len(parse))).astype(np.uint64)
    attached = combine(nodes, relations + precedes)
    return _together(attached, combine(attached, head), combine(attached, head_relation))


def dependencies(parse: Parse) -> Hashes:
    return _arcs(parse, units.words(parse))


def masked_dependencies(parse: Parse) -> Hashes:
    return _arcs(parse, units.masked_words(parse))


def constituents(parse: Parse) -> Hashes:
    """The last two phrases on each word's path, and each phrase's rule."""
    assert parse.trees is not None
    chains = list(map(_hashed_chain, parse.trees.chains))
    lengths = np.fromiter(map(len, chains), np.int64, len(chains)) // 8
    ends = np.cumsum(lengths)
    phrases = np.frombuffer(b"".join(chains), np.uint64)
    endings = combine(
        np.where(lengths > 1, phrases[ends - 2 + (lengths < 2)], 0), phrases[ends - 1]
    )
    # In preorder, each word brings the phrases that open at it, and then its tag.
    counts = lengths - parse.trees.shared + 1
    depths = counting(counts) + np.repeat(parse.trees.shared, counts)
    is_tag = depths == np.repeat(lengths, counts)
    labels = phrases.take(np.repeat(ends - lengths, counts) + depths, mode="clip")
    labels[is_tag] = hash_strings(parse.tags)
    return _together(combine(endings, units.masked_words(parse)), _rules(depths, labels, is_tag))


def _rules(depths: Ints, labels: Hashes, is_tag: Flags) -> Hashes:
    """Level by level, the nth run of siblings is the children of the nth phrase."""
    by_level = np.argsort(depths.astype(np.uint16), kind="stable")
    children, phrases = by_level[depths[by_level] > 0], by_level[~is_tag[by_level]]
    firsts = np.flatnonzero(~is_tag[children - 1])
    places = counting(np.diff(firsts, append=len(children))).astype(np.uint64)
    each_child = combine(combine(labels[children], places), labels[children])
    return combine(labels[phrases], np.add.reduceat(each_child, firsts))


@lru_cache(maxsize=1 << 17)
def _hashed_chain(chain: str) -> bytes:
    return hash_strings(chain.split()).tobytes()


VIEWS = {
    "characters": View(characters, hides_topic=False),
    "words": View(words, hides_topic=False),
    "frequent_words": View(frequent_words, hides_topic=False, most_frequent=4000),
    "punctuation": View(punctuation, hides_topic=True),
    "masked": View(masked, hides_topic=True),
    "dependencies": View(dependencies, hides_topic=False, needs_syntax=True),
    "masked_dependencies": View(masked_dependencies, hides_topic=True, needs_syntax=True),
    "constituents": View(constituents, hides_topic=True, needs_syntax=True),
}
