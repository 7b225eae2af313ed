"""Names for the array types that the package passes around, and arrays as bytes."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Hashes: TypeAlias = NDArray[np.uint64]

ROUNDING = float(np.sqrt(np.finfo(np.float32).eps))
"""The error of a long sum in single precision, as a share of its size: half the digits hold."""


def counting(lengths: Ints) -> Ints:
    """0 to n − 1 for each length n, end to end."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """0 where `below` is 0."""
    above, below = np.broadcast_arrays(above, below)
    quotient: Floats = np.divide(above, below, out=np.zeros(above.shape), where=below != 0)
    return quotient


def spread_of(values: Array, axis: int | None = None, ddof: int = 0) -> Floats:
    """The standard deviation, or 0 where the values differ by no more than rounding error.

    Dividing by a spread of that size would turn the error into a large score.
    """
    spread, size = values.std(axis, ddof=ddof), np.abs(values).max(axis)
    return np.where(spread > ROUNDING * size, spread, 0)


def pack_arrays(arrays: Mapping[str, Array], compressed: bool = False) -> bytes:
    """As an .npz file, which has checksums and here never a pickle."""
    content, save = io.BytesIO(), np.savez_compressed if compressed else np.savez
    save(content, allow_pickle=False, **arrays)
    return content.getvalue()


def unpack_arrays(source: bytes | Path) -> dict[str, Array] | None:
    """`None` if the file is missing or damaged."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return dict(np.load(file, allow_pickle=False))
    # Damage can reach any of zipfile's and numpy's parsers, whose errors share no base class.
    except Exception:
        return None
