"""The trials that the circles' benchmarks share, so that two releases meet the same ones."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from recipes.circles import Circle, Pair

LENGTHS = ((2000, 500), (500, 100), (5000, 1000))
"""Known and questioned words."""
OTHER_WRITERS = 12
_RIVALS = 4
_FEWEST_TRIED = 3
_SEED = 2027  # The recipe draws its training cases with other seeds.


class Draw(NamedTuple):
    others: list[int]
    """The reference's writers, who are in no pair."""
    pairs: list[Pair]

    @classmethod
    def of(cls, circle: Circle, words: tuple[int, int]) -> Self | None:
        """Writers with too little text for a pair are the first to go into the reference."""
        lot = np.random.default_rng(_SEED)
        sizes = circle.windows_in(words[0]), circle.windows_in(words[1])
        pairs = {
            n: circle.pair(n, sizes, lot) for n in lot.permutation(len(circle.writers)).tolist()
        }
        order = sorted(pairs, key=lambda writer: pairs[writer] is not None)
        tried = [pair for writer in order[OTHER_WRITERS:] if (pair := pairs[writer])]
        return cls(order[:OTHER_WRITERS], tried) if len(tried) >= _FEWEST_TRIED else None


def bare_pairs(circle: Circle, words: tuple[int, int]) -> list[Pair]:
    """A bare case needs no reference, so every writer is tried, and twice."""
    lot, sizes = (
        np.random.default_rng(_SEED),
        (circle.windows_in(words[0]), circle.windows_in(words[1])),
    )
    drawn = (circle.pair(n, sizes, lot) for _ in range(2) for n in range(len(circle.writers)))
    pairs = [each for each in drawn if each]
    return pairs if len({each.writer for each in pairs}) > _RIVALS else []


def trials_among(count: int, rivals: int = _RIVALS) -> Iterator[tuple[int, int]]:
    """Each known text meets its own writer's questioned text, and then those of a few others."""
    for known in range(count):
        yield from ((known, (known + step) % count) for step in range(min(rivals + 1, count)))
