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
    from scipy import sparse

    shingles = [quarter_of(ngrams(units.words(parse), _SHINGLE_WORDS)) for parse in parses]
    sizes = np.array([len(each) for each in shingles])
    _, columns, spread = np.unique(
        np.concatenate(shingles), return_inverse=True, return_counts=True
    )
    telling = ((spread > 1) & (spread <= _BOILERPLATE_TEXTS))[columns]
    rows = np.repeat(np.arange(len(parses)), sizes)
    holds = sparse.csr_array(
        (np.ones(telling.sum(), np.int32), (rows[telling], columns[telling])),
        shape=(len(parses), len(spread)),
    )
    shared = (holds @ holds.T).tocoo()
    copied = (shared.row != shared.col) & (
        shared.data >= _COPIED_SHARE * np.minimum(sizes[shared.row], sizes[shared.col])
    )
    texts = shared.row[copied]
    columns_of_pairs = (texts, shared.col[copied], shared.data[copied] / sizes[texts])
    return list(map(Copy, *(each.tolist() for each in columns_of_pairs)))
