"""Syntactic n-grams along the dependency tree (Sidorov and others, 2014)."""

import numpy as np

from authorcli.runtime.arrays import Hashes
from authorcli.runtime.hashing import combine, hash_strings
from authorcli.style.masked import masked_words
from authorcli.style.representation import ProfileShape, Representation, together
from authorcli.syntax.parse import Parse


def _arcs(parse: Parse, nodes: Hashes) -> Hashes:
    """Syntactic n-grams: each node with its relation, then its head, or the relation above."""
    relations = hash_strings(parse.relations)
    # A root's head is index -1.
    head, head_relation = (
        np.append(each, np.uint64(0))[parse.heads] for each in (nodes, relations)
    )
    precedes = (parse.heads > np.arange(len(parse))).astype(np.uint64)
    attached = combine(nodes, relations + precedes)
    return together(attached, combine(attached, head), combine(attached, head_relation))


def dependencies(parse: Parse) -> Hashes:
    return _arcs(parse, hash_strings(parse.words))


def masked_dependencies(parse: Parse) -> Hashes:
    return _arcs(parse, masked_words(parse))


DEPENDENCIES = Representation(dependencies, needs_syntax=True, shape=ProfileShape(1 << 15, 0))
MASKED_DEPENDENCIES = Representation(masked_dependencies, hides_topic=True, needs_syntax=True)
