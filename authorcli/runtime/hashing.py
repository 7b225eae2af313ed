"""Stable hashes of strings and n-grams, and vocabularies made of them.

Stored models depend on every constant here.
"""

import base64
import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from authorcli.runtime.arrays import Flags, Hashes, Ints
from authorcli.runtime.workers import batches

PADDING = 0
UNKNOWN = 1
_RESERVED_IDS = 2
_MANY = 50_000
_REMEMBERED_STRINGS = 1 << 18
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def sha256(content: bytes | memoryview | str) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


class Hasher(dict[str, bytes]):
    """Hashes one form of each string. A dictionary is twice as fast as `lru_cache`."""

    def __init__(self, form: Callable[[str], str]) -> None:
        self._form = form

    def __missing__(self, string: str) -> bytes:
        if len(self) > _REMEMBERED_STRINGS:
            self.clear()
        digest = self[string] = hashlib.blake2b(self._form(string).encode(), digest_size=8).digest()
        return digest

    def __call__(self, strings: Iterable[str]) -> Hashes:
        return np.frombuffer(b"".join(map(self.__getitem__, strings)), "<u8")


hash_strings, hash_lowered = Hasher(str), Hasher(str.lower)


def hash_string(string: str) -> int:
    return int.from_bytes(hash_strings[string], "little")


def code_points(text: str) -> Hashes:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.uint64)


def combine(first: Hashes, second: Hashes) -> Hashes:
    """Hash ordered pairs, element by element."""
    mixed = first * _MULTIPLIER
    combined: Hashes = ((mixed ^ (mixed >> np.uint64(29))) + second) * _MULTIPLIER
    return combined


def ngrams(units: Hashes, order: int) -> Hashes:
    """Hash each run of `order` consecutive units."""
    count = max(len(units) - order + 1, 0)
    hashes = units[:count]
    for offset in range(1, order):
        hashes = combine(hashes, units[offset : offset + count])
    return hashes


def quarter_of(hashes: Hashes) -> Hashes:
    """A sample of the distinct hashes, the same ones wherever they occur."""
    return distinct(hashes[(hashes >> np.uint64(32)) % np.uint64(4) == 0])


def find(table: Hashes, wanted: Hashes) -> tuple[Ints, Flags]:
    """Each wanted hash's place in a sorted table, and whether it is really there."""
    if not len(table):
        return np.zeros(wanted.shape, int), np.zeros(wanted.shape, bool)
    search = _search_by_bucket if wanted.size > max(len(table), _MANY) else np.searchsorted
    places = np.minimum(search(table, wanted), len(table) - 1)
    return places, table[places] == wanted


def _search_by_bucket(table: Hashes, wanted: Hashes) -> Ints:
    """Hashes are evenly spread, so their first bits nearly always tell where they would be."""
    bits = len(table).bit_length() + 2
    shift = np.uint64(64 - bits)
    sizes = np.bincount((table >> shift).view(np.int64), minlength=1 << bits)
    starts = np.where(sizes > 1, -1, np.cumsum(sizes) - sizes).astype(np.int32)
    places: Ints = starts.take((wanted >> shift).view(np.int64))
    crowded = np.nonzero(places < 0)
    places[crowded] = np.searchsorted(table, wanted[crowded])
    return places


def distinct(hashes: Hashes) -> Hashes:
    """Several times as fast as `np.unique`, which uses a hash table unless it must count."""
    ordered = np.sort(hashes)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Sorted hashes, numbered after `PADDING` and `UNKNOWN`."""

    hashes: Hashes

    @classmethod
    def fit(cls, samples: Iterable[Hashes], min_count: int, limit: int) -> Self:
        """Keep the `limit` most frequent of the hashes that occur `min_count` times."""
        hashes, counts = count_hashes(samples)
        frequent = np.argsort(-counts, kind="stable")[:limit]
        return cls(np.sort(hashes[frequent[counts[frequent] >= min_count]]))

    @classmethod
    def loads(cls, encoded: str) -> Self:
        return cls(np.frombuffer(base64.b64decode(encoded), "<u8"))

    def dumps(self) -> str:
        return base64.b64encode(self.hashes.astype("<u8").tobytes()).decode()

    def __len__(self) -> int:
        return len(self.hashes) + _RESERVED_IDS

    def ids(self, hashes: Hashes) -> Ints:
        places, found = find(self.hashes, hashes)
        return np.where(found, places + _RESERVED_IDS, UNKNOWN).astype(np.int32)


def count_hashes(samples: Iterable[Hashes], chunk: int = 1 << 24) -> tuple[Hashes, Ints]:
    """The distinct hashes and their counts, holding about `chunk` occurrences at a time."""
    hashes: Hashes = np.empty(0, np.uint64)
    counts: Ints = np.empty(0, np.int64)
    for pending in batches(map(np.ravel, samples), len, chunk):
        new_hashes, new_counts = np.unique(np.concatenate(pending), return_counts=True)
        if not len(hashes):
            hashes, counts = new_hashes, new_counts
            continue
        hashes, places = np.unique(np.concatenate([hashes, new_hashes]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([counts, new_counts])).astype(np.int64)
    return hashes, counts
