"""The held-out texts that calibration learns from, and what they say of a model's accuracy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from authorcli.inference.attribution.fusion import Fusion, at_length
from authorcli.records import Confusion, HeldOutResults, Tally
from authorcli.runtime.arrays import Flags, Floats, Ints

_MAX_UPWEIGHTING = 10
_LENGTH_RANGES = {"under 35": 35, "35–149": 150, "150–599": 600, "600 or more": np.inf}
_CONFUSIONS_SHOWN = 10


@dataclass(frozen=True)
class HeldOut:
    """Each probe (a held-out piece or excerpt) by its author, its length and its work."""

    authors: Ints
    lengths: Ints
    works: Ints

    def __getitem__(self, rows: Flags) -> Self:
        return type(self)(self.authors[rows], self.lengths[rows], self.works[rows])

    @property
    def work_count(self) -> int:
        return len(np.unique(self.works))

    @property
    def doubt(self) -> float:
        """Platt's allowance for an error that a sample of this size could have missed."""
        return 1 / (self.work_count + 2)

    def balanced_weights(self) -> Floats:
        """Equal by author, and summing to the number of works: the independent samples.

        An author with under a tenth of the largest's text counts for less in proportion: a
        handful of texts would otherwise steer the whole fit.
        """
        counts = np.bincount(self.authors)
        weights = 1 / np.maximum(counts, counts.max() / _MAX_UPWEIGHTING)[self.authors]
        scaled: Floats = weights * self.work_count / weights.sum()
        return scaled


def held_out_results(
    logits: Floats,
    held_out: HeldOut,
    whole: Flags,
    authors: Sequence[str],
    shares: dict[str, float],
) -> HeldOutResults:
    """Excerpts are used only for the accuracy by length. Other figures are of whole pieces."""
    scored = ~np.isnan(logits[:, 0])
    answers, truth = logits.argmax(axis=1), held_out.authors
    right, whole = answers == truth, whole & scored

    def tallies(parts: dict[str, Flags]) -> tuple[Tally, ...]:
        filled = ((name, rows) for name, rows in parts.items() if rows.any())
        return tuple(
            Tally(name, int(rows.sum()), float(right[rows].mean())) for name, rows in filled
        )

    ranges = np.digitize(held_out.lengths, list(_LENGTH_RANGES.values()))
    mistakes = Counter(
        zip(truth[whole & ~right].tolist(), answers[whole & ~right].tolist(), strict=True)
    )
    return HeldOutResults(
        texts=int(whole.sum()),
        accuracy=float(right[whole].mean()),
        by_author=tallies({name: whole & (truth == number) for number, name in enumerate(authors)}),
        by_length=tallies(
            {name: scored & (ranges == number) for number, name in enumerate(_LENGTH_RANGES)}
        ),
        confusions=tuple(
            Confusion(authors[author], authors[taken_for], count)
            for (author, taken_for), count in mistakes.most_common(_CONFUSIONS_SHOWN)
        ),
        weights=shares,
    )


def vote_shares(fusion: Fusion, scores: Floats, held_out: HeldOut, whole: Flags) -> list[float]:
    """Each member's weight times the spread of its scores, at the typical length."""
    spreads = np.nanmean(scores[:, whole].std(axis=2), axis=1)
    votes = at_length(fusion.lengths, fusion.weights, np.median(held_out.lengths[whole])) * spreads
    return [round(share, 4) for share in (votes / max(votes.sum(), 1e-12)).tolist()]
