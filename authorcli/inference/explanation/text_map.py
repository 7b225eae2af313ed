"""Texts as points: the first two principal components of their commonest words' rates."""

from collections.abc import Mapping, Sequence

import numpy as np

from authorcli.records import MapPoint
from authorcli.runtime.hashing import UNKNOWN, Vocabulary
from authorcli.style.masked import masked_words
from authorcli.syntax.parse import Parse, cut, join

_WORDS = 100
_PIECES_PER_GROUP, _SHORTEST_PIECE, _LONGEST_PIECE = 25, 200, 1000
_FEWEST_PIECES = 4


def map_of(groups: Mapping[str, Sequence[Parse]], questioned: Parse) -> tuple[MapPoint, ...]:
    """The axes come from the known texts alone. The questioned text's points have no label."""
    size = int(np.clip(len(questioned), _SHORTEST_PIECE, _LONGEST_PIECE))
    pieces: list[tuple[str | None, Parse]] = [
        (label, piece)
        for label, texts in groups.items()
        for piece in (cut(join(texts), size)[:_PIECES_PER_GROUP] if texts else ())
    ]
    if (known := len(pieces)) < _FEWEST_PIECES:
        return ()
    pieces += [(None, each) for each in cut(questioned, size)[:_PIECES_PER_GROUP]]
    words = [masked_words(piece) for _, piece in pieces]
    common = Vocabulary.fit(words[:known], 1, _WORDS)
    counts = np.array([np.bincount(common.ids(each), minlength=len(common)) for each in words])
    rates = np.sqrt(counts / counts.sum(axis=1, keepdims=True))[:, UNKNOWN + 1 :]
    rates -= rates[:known].mean(axis=0)
    axes = np.linalg.svd(rates[:known], full_matrices=False).Vh[:2]
    places = (rates @ np.resize(axes, (2, rates.shape[1])).T).round(4).tolist()
    return tuple(MapPoint(label, *at) for (label, _), at in zip(pieces, places, strict=True))
