"""Ridge regression of each author against the rest, refitted cheaply on subsets of the texts.

    minimise Σ_i |W'x_i − y_i|² / λ_i + |W|²

Both solvers work on the dual, W = X'α with (XX' + diag λ) α = Y.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy import linalg, sparse

from authorcli.runtime.arrays import Flags, Floats, Ints

Refit: TypeAlias = Callable[[Flags], Floats]
"""From the rows to train on, to weights by feature and author."""

LARGEST_EXACT = 4000
_COMMON_SHARE = 0.055
_BLOCK_FEATURES = 4096
_LEAST_PENALTY = 1e-3  # Below it, duplicate texts make the system singular in single precision.
_SWEEPS = 6
_LANES, _CACHE_LINE_BYTES = 8, 64


def ridge(matrix: sparse.csr_array, authors: Ints, penalties: Floats, seed: int) -> Refit:
    if len(authors) <= LARGEST_EXACT:
        return exact_ridge(matrix, authors, penalties)
    return iterative_ridge(matrix, authors, penalties, seed)


def exact_ridge(matrix: sparse.csr_array, authors: Ints, penalties: Floats) -> Refit:
    """One inverse serves every subset: dropping rows S changes α by −A[:, S] A[S, S]⁻¹ α[S]."""
    by_feature = matrix.T.tocsr()
    system = _gram(by_feature)
    system[np.diag_indices_from(system)] += np.maximum(penalties, _LEAST_PENALTY)
    inverse = linalg.inv(system, overwrite_a=True, check_finite=False, assume_a="pos")
    duals = inverse @ np.eye(authors.max() + 1, dtype=np.float32)[authors]

    def refit(rows: Flags) -> Floats:
        dropped = inverse[~rows]
        kept = duals - dropped.T @ np.linalg.solve(dropped[:, ~rows], duals[~rows])
        weights: Floats = by_feature @ (kept * rows[:, None])
        return weights

    return refit


def iterative_ridge(matrix: sparse.csr_array, authors: Ints, penalties: Floats, seed: int) -> Refit:
    """Dual coordinate descent: time and memory in proportion to the text."""
    from authorcli.methods.linear.descent import sweep

    # Whole vector registers, whole cache lines and unsigned indices make a sweep a third faster.
    count = authors.max() + 1
    lanes = -(-count // _LANES) * _LANES
    starts, features = (each.view(f"u{each.itemsize}") for each in (matrix.indptr, matrix.indices))

    def refit(rows: Flags) -> Floats:
        random = np.random.default_rng(seed)
        duals = np.zeros((len(authors), lanes), np.float32)
        weights = _aligned_zeros(matrix.shape[1], lanes)
        for done in range(_SWEEPS):
            # Shorter steps at the end keep the last few texts from tilting the result.
            step = min(1.0, 2 * (_SWEEPS - done - 0.5) / _SWEEPS)
            order = random.permutation(np.flatnonzero(rows))
            sweep(starts, features, matrix.data, authors, penalties, order, step, duals, weights)
        return np.ascontiguousarray(weights[:, :count])

    return refit


def _aligned_zeros(rows: int, columns: int) -> Floats:
    size = 4 * rows * columns
    memory = np.zeros(size + _CACHE_LINE_BYTES, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE_BYTES
    return memory[start : start + size].view(np.float32).reshape(rows, columns)


def _gram(by_feature: sparse.csr_array) -> Floats:
    """XX': common features are faster multiplied as dense blocks, and rare ones as sparse."""
    is_common = np.diff(by_feature.indptr) > _COMMON_SHARE * by_feature.shape[1]
    rare = by_feature[np.flatnonzero(~is_common)]
    gram: Floats = (rare.T.tocsr() @ rare).toarray()
    common = np.flatnonzero(is_common)
    for start in range(0, len(common), _BLOCK_FEATURES):
        block = by_feature[common[start : start + _BLOCK_FEATURES]].toarray()
        gram += block.T @ block
    return gram
