"""The phrases of the constituency tree."""

from functools import lru_cache

import numpy as np

from authorcli.runtime.arrays import Flags, Hashes, Ints, counting
from authorcli.runtime.hashing import combine, hash_strings
from authorcli.style.masked import masked_words
from authorcli.style.representation import Representation, together
from authorcli.syntax.parse import Parse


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
    return together(combine(endings, masked_words(parse)), _rules(depths, labels, is_tag))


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


CONSTITUENTS = Representation(constituents, hides_topic=True, needs_syntax=True, needs_trees=True)
