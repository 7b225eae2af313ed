"""Pairs of texts whose answer is known, scored as a case would be: without their own writers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from authorcli.inference.verification.scorers import FusedMethods, PairScorers, Scores
from authorcli.methods.population import ReferenceProfiles
from authorcli.runtime.arrays import Flags, Floats, Ints
from authorcli.style.profiles import Profile

MIN_WRITERS = 8
RIVALS_PER_TEXT = 4
_GROUPS = 6
_SAME_AUTHOR_TRIALS = 100
_MOST_PASSES = 6


@dataclass(frozen=True)
class Trials:
    scores: dict[str, Floats]
    same: Flags
    importance: Floats
    writers: int

    @classmethod
    def of(cls, rows: Sequence[tuple[Scores, bool]], writers: int) -> Self:
        """A score that some trial lacks is left out."""
        names = [name for name in rows[0][0] if all(name in scores for scores, _ in rows)]
        same = np.array([answer for _, answer in rows])
        return cls(
            {name: np.array([scores[name] for scores, _ in rows]) for name in names},
            same,
            np.where(same, 1 / max(same.sum(), 1), 1 / max((~same).sum(), 1)),
            writers,
        )

    @classmethod
    def pooled(cls, parts: Sequence["Trials"]) -> Self:
        """Every part counts the same."""
        return cls(
            {
                name: np.concatenate([each.scores[name] for each in parts])
                for name in parts[0].scores
            },
            np.concatenate([each.same for each in parts]),
            np.concatenate([each.importance for each in parts]),
            sum(each.writers for each in parts),
        )


class Writer(NamedTuple):
    profile: Profile
    works: Ints
    """[window, 2]: the works that each window starts and ends in. Works are consecutive."""

    def pair(self, sizes: tuple[int, int], turn: int) -> tuple[Profile, Profile] | None:
        """A known and an unknown text that share no work. Each turn takes other stretches."""
        order = np.arange(self.profile.size)[:: -1 if turn % 2 else 1]
        known = order[: sizes[0]]
        rest = order[~np.isin(self.works[order], self.works[known]).any(axis=1)][::-1]
        if len(rest) < sizes[1]:
            return None
        start = turn // 2 * sizes[1] % (len(rest) - sizes[1] + 1)
        unknown = rest[start : start + sizes[1]]
        return self.profile.take(np.sort(known)), self.profile.take(np.sort(unknown))

    def undivided(self) -> "Writer":
        """As if each window were a work, for writers of whom there is only one text."""
        return self._replace(works=np.arange(self.profile.size).repeat(2).reshape(-1, 2))


def reachable_sizes(writers: Sequence[Writer], sizes: tuple[int, int]) -> tuple[int, int] | None:
    """The sizes, or the nearest smaller ones, for which enough of the writers have the text."""
    needed = max(MIN_WRITERS, len(writers) // 3)
    longest = max(each.profile.size for each in writers)
    known, unknown = (min(size, longest) for size in sizes)
    while sum(any(w.pair((known, unknown), turn) for turn in (0, 1)) for w in writers) < needed:
        if known == unknown == 1:
            return None
        if known >= unknown:
            known = known * 4 // 5
        else:
            unknown = unknown * 4 // 5
    return known, unknown


def score_pairs(
    pairs: Sequence[tuple[Profile, Profile]], rivals: Sequence[Sequence[int]], scorer: PairScorers
) -> Iterator[tuple[Scores, bool]]:
    """Each known text against its own writer's unknown, and against its rivals'."""
    for (known, unknown), others in zip(pairs, rivals, strict=True):
        yield scorer(known, unknown), True
        yield from ((scorer(known, pairs[other][1]), False) for other in others)


def held_out_trials(
    profiles: ReferenceProfiles,
    writers: Sequence[Writer],
    sizes: tuple[int, int],
    methods: FusedMethods,
    seed: int,
) -> Trials:
    """A few writers at a time are tried against each other, with the rest as the population."""
    random = np.random.default_rng(seed)
    rows: list[tuple[Scores, bool]] = []
    tried: set[int] = set()
    for turn in range(_MOST_PASSES):
        if turn >= 2 and sum(same for _, same in rows) >= _SAME_AUTHOR_TRIALS:
            break
        pairs = {n: pair for n, each in enumerate(writers) if (pair := each.pair(sizes, turn))}
        if len(pairs) < 2:
            continue
        tried |= pairs.keys()
        shuffled = random.permutation(list(pairs))
        for group in np.array_split(shuffled, min(_GROUPS, len(pairs) // 2)):
            places = np.arange(len(group))
            rivals = [np.roll(places, -n)[1 : RIVALS_PER_TEXT + 1].tolist() for n in places]
            scorer = PairScorers(profiles.population(set(group)), methods, seed)
            rows += score_pairs([pairs[n] for n in group], rivals, scorer)
    return Trials.of(rows, len(tried))
