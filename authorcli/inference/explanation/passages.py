"""A text as passages to colour, or as windows to roll along."""

from itertools import pairwise

import numpy as np

from authorcli.syntax.parse import Parse

_SHORTEST_PASSAGE, _MOST_PASSAGES = 35, 40
_STEPS_PER_WINDOW, _MOST_WINDOWS = 4, 2000


def passages_of(parse: Parse) -> list[range]:
    """Whole sentences, a few at a time."""
    size, starts = max(_SHORTEST_PASSAGE, len(parse) // _MOST_PASSAGES), [0]
    for start in parse.sentence_starts.tolist():
        if start - starts[-1] >= size and len(parse) - start >= size // 2:
            starts.append(start)
    return [range(*each) for each in pairwise([*starts, len(parse)])]


def text_of(parse: Parse, words: range) -> str:
    """With the space that follows, so that consecutive passages make up the text."""
    stop = parse.offsets[words.stop] if words.stop < len(parse) else None
    return parse.text[parse.offsets[words.start] : stop]


def rolling_windows(length: int, size: int) -> list[range]:
    count = min(-(-max(length - size, 0) * _STEPS_PER_WINDOW // size), _MOST_WINDOWS) + 1
    starts = np.linspace(0, max(length - size, 0), count).astype(int).tolist()
    return [range(start, min(start + size, length)) for start in starts]
