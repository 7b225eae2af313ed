"""Holding texts out without flattering the model: works and near-copies stay together."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from authorcli.arrays import Ints
from authorcli.checks.copies import Copy

NEVER = -1
"""The fold of an author's only group, which must always stay in training."""


def group_texts(
    texts: Sequence[str], authors: Ints, works: Sequence[str | None], copies: Iterable[Copy]
) -> Ints:
    """Number the texts so that one author's parts of a work, copies and near-copies agree."""
    pairs = [(each.text, each.other) for each in copies]
    firsts: dict[Hashable, int] = {}
    for index, (text, author, work) in enumerate(zip(texts, authors, works, strict=True)):
        for key in (("text", author, text), ("work", author, work or index)):
            pairs.append((firsts.setdefault(key, index), index))
    left, right = np.array(pairs).T
    same = authors[left] == authors[right]
    links = sparse.coo_array((same[same], (left[same], right[same])), shape=(len(texts),) * 2)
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
