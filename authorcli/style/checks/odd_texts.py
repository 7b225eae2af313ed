"""Known texts that stand out: copies of each other, and texts unlike the same author's others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from authorcli.runtime.arrays import Hashes
from authorcli.runtime.hashing import distinct, hash_strings, ngrams, quarter_of
from authorcli.style.characters import character_ngrams
from authorcli.syntax.parse import Parse

_SHINGLE_WORDS = 8
_COPIED_SHARE = 0.25
_BOILERPLATE_TEXTS = 30  # A passage in more texts than this is boilerplate, not a copy.
_PIECE_WORDS, _MOST_PIECES, _FEWEST_TEXTS = 150, 4, 4
_DEVIATIONS, _LEAST_GAP = 3, 0.2
_MAD_TO_DEVIATION = 1.4826


class Copy(NamedTuple):
    text: int
    other: int
    share: float
    """The share of the first text that is also in the other."""


def near_copies(parses: Sequence[Parse]) -> list[Copy]:
    """Each pair is listed both ways round."""
    shingles = [quarter_of(ngrams(hash_strings(parse.words), _SHINGLE_WORDS)) for parse in parses]
    sizes = np.array([len(each) for each in shingles])
    _, places, spread = np.unique(np.concatenate(shingles), return_inverse=True, return_counts=True)
    telling = np.flatnonzero(((spread > 1) & (spread <= _BOILERPLATE_TEXTS))[places])
    telling = telling[np.argsort(places[telling])]
    shingle, text = places[telling], np.repeat(np.arange(len(parses)), sizes)[telling]
    # In this order, the texts that share a shingle are neighbours.
    pairs = [np.empty(0, int)]
    for gap in range(1, _BOILERPLATE_TEXTS):
        first, second = (
            each[shingle[gap:] == shingle[:-gap]] for each in (text[gap:], text[:-gap])
        )
        pairs += [first * len(parses) + second, second * len(parses) + first]
    codes, shared = np.unique(np.concatenate(pairs), return_counts=True)
    texts, others = np.divmod(codes, len(parses))
    copied = shared >= _COPIED_SHARE * np.minimum(sizes[texts], sizes[others])
    columns = (texts, others, shared / sizes[texts])
    return list(map(Copy, *(each[copied].tolist() for each in columns)))


def odd_ones(parses: Sequence[Parse]) -> list[int]:
    """By the character 4-grams that equal pieces of a text share with pieces of the others."""
    usable = [number for number, each in enumerate(parses) if len(each) >= _PIECE_WORDS]
    if len(usable) < _FEWEST_TEXTS:
        return []
    texts = [_pieces(parses[number]) for number in usable]
    hashes = np.concatenate([piece for text in texts for piece in text])
    weights = np.concatenate(
        [np.full(len(piece), len(piece) ** -0.5 / len(text)) for text in texts for piece in text]
    )
    owners = np.repeat(np.arange(len(texts)), [sum(map(len, text)) for text in texts])
    features = np.unique(hashes, return_inverse=True)[1]
    cells = np.unique(features * len(texts) + owners, return_inverse=True)[1]
    others = np.bincount(features, weights)[features] - np.bincount(cells, weights)[cells]
    distances = -np.log(np.bincount(owners, weights * others) + 1e-9)
    excess = distances - np.median(distances)
    limit = max(_DEVIATIONS * _MAD_TO_DEVIATION * np.median(np.abs(excess)), _LEAST_GAP)
    return [usable[each] for each in np.flatnonzero(excess > limit)]


def _pieces(parse: Parse) -> list[Hashes]:
    count = min(len(parse) // _PIECE_WORDS, _MOST_PIECES)
    starts = (np.arange(count) + 0.5) * len(parse) / count - _PIECE_WORDS / 2
    pieces = (parse.excerpt(start, start + _PIECE_WORDS) for start in starts.astype(int).tolist())
    return [distinct(character_ngrams(each, 4)) for each in pieces]
