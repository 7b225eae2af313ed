"""What held-out texts say of a model: its accuracy by author and length, and its mix-ups."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from authorcli.arrays import Flags, Floats
from authorcli.calibration.fusion import Fusion
from authorcli.calibration.held_out import HeldOut
from authorcli.calibration.lengths import at_length
from authorcli.records import Confusion, HeldOutResults, Tally

_LENGTH_RANGES = {"under 35": 35, "35–149": 150, "150–599": 600, "600 or more": np.inf}
_CONFUSIONS_SHOWN = 10


def summarise(
    logits: Floats,
    held_out: HeldOut,
    whole: Flags,
    authors: Sequence[str],
    shares: dict[str, float],
) -> HeldOutResults:
    """Excerpts count only by length; the other figures are for whole pieces."""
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
