"""A known text that is unlike the same author's others, and so may not be theirs."""

from collections.abc import Sequence

import numpy as np

from authorcli.arrays import Hashes
from authorcli.features.units import character_ngrams
from authorcli.hashing import distinct
from authorcli.syntax.parse import Parse

_PIECE_WORDS, _MOST_PIECES, _FEWEST_TEXTS = 150, 4, 4
_DEVIATIONS, _LEAST_GAP = 3, 0.2
_MAD_TO_DEVIATION = 1.4826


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
