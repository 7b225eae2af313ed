"""Holding texts out without flattering the model: works and near-copies stay together."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from authorcli.arrays import Hashes, Ints
from authorcli.features import units
from authorcli.hashing import ngrams
from authorcli.syntax.parse import Parse

NEVER = -1
"""The fold of an author's only group, which must always stay in training."""

_SHINGLE_WORDS = 8
_SHINGLE_SAMPLING = 4
_COPIED_SHARE = 0.25
_BOILERPLATE_TEXTS = 30  # A passage in more texts than this is a formula, not a copy.


def group_texts(parses: Sequence[Parse], authors: Ints, works: Sequence[str | None]) -> Ints:
    """Number the texts so that one author's parts of a work, copies and near-copies agree."""
    pairs = [*_near_copies(parses)]
    firsts: dict[Hashable, int] = {}
    for index, (parse, author, work) in enumerate(zip(parses, authors, works, strict=True)):
        for key in (("text", author, parse.text), ("work", author, work or index)):
            pairs.append((firsts.setdefault(key, index), index))
    left, right = np.array(pairs).T
    same = authors[left] == authors[right]
    links = sparse.coo_array((same[same], (left[same], right[same])), shape=(len(parses),) * 2)
    groups: Ints = connected_components(links, directed=False)[1]
    return groups


def assign_folds(
    authors: Ints, groups: Ints, count: int, shuffle: np.random.Generator | None = None
) -> Ints:
    """Spread each author's groups over the folds, starting with fold 0.

    Neighbouring texts tend to share a period and a subject, so folds are consecutive blocks
    unless `shuffle` is given.
    """
    folds = np.full(len(authors), NEVER)
    for author in np.unique(authors):
        own = authors == author
        distinct, ranks = np.unique(groups[own], return_inverse=True)
        if shuffle is not None:
            ranks = shuffle.permutation(len(distinct))[ranks]
        if len(distinct) > 1:
            folds[own] = ranks * count // len(distinct)
    return folds


def _near_copies(parses: Sequence[Parse]) -> list[tuple[int, int]]:
    shingles = [_shingles(parse) for parse in parses]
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
    shared = sparse.triu(holds @ holds.T, k=1, format="coo")
    copied = shared.data >= _COPIED_SHARE * np.minimum(sizes[shared.row], sizes[shared.col])
    return list(zip(shared.row[copied].tolist(), shared.col[copied].tolist(), strict=True))


def _shingles(parse: Parse) -> Hashes:
    hashes = ngrams(units.words(parse), _SHINGLE_WORDS)
    return np.unique(hashes[(hashes >> np.uint64(32)) % np.uint64(_SHINGLE_SAMPLING) == 0])
