"""The reasons for a verification, from the calibrated scores that gave it."""

import numpy as np

from authorcli.inference.explanation.habits import Pattern, Rates, find_habits, hidden, rates_in
from authorcli.inference.explanation.passages import passages_of, text_of
from authorcli.inference.explanation.text_map import map_of
from authorcli.inference.verification.measures import EVIDENCE
from authorcli.inference.verification.weighing import Comparer
from authorcli.records import Explanation, Passage, Verification
from authorcli.runtime.hashing import hash_strings, ngrams
from authorcli.style.sentences import Sentences
from authorcli.syntax.parse import Parse

EXPLAINED_WORDS = 2000
"""A longer text is explained by its beginning. `_KNOWN_FACTOR` times as much known text is used."""
_KNOWN_FACTOR = 5
_MAPPED_WRITERS, _MAPPED_WORDS = 25, 1000
SAME, DIFFERENT = "the known author", "someone else"


def explain_verification(
    result: Verification, known: Parse, whole: Parse, comparer: Comparer
) -> Explanation:
    unknown = whole.excerpt(0, EXPLAINED_WORDS)
    compared = known.excerpt(0, _KNOWN_FACTOR * EXPLAINED_WORDS)

    conditions = comparer.measures(compared, unknown)

    def margin(text: Parse) -> float:
        """The quality measures are held still, so that only a word's part in the scores counts."""
        measures = comparer.measures(compared, text).items()
        scores = {name: each for name, each in measures if name.partition(".")[0] in EVIDENCE}
        return comparer.ratio(conditions | scores).unbounded

    full = margin(unknown)

    def weight(words: range) -> float:
        return full - margin(hidden(unknown, np.isin(np.arange(len(unknown)), words)))

    # Hiding any passage lowers the ratio, so each passage is compared with the mean loss per word.
    stretches = passages_of(unknown)
    losses = np.array([weight(each) / len(each) for each in stretches])
    leanings = losses - losses.mean() + (result.log10_lr or 0) / len(unknown)
    strongest = max(float(np.abs(leanings).max()), 1e-9)
    member = comparer.methods.member
    blind = [ratio for name, ratio in result.leanings.items() if member(name).hides_topic]
    side = float(np.mean(blind)) if blind else None
    population = comparer.population
    others = [each.source for each in population.writers if each.source] if population else []
    mapped = [each.excerpt(0, _MAPPED_WORDS) for each in others[:_MAPPED_WRITERS]]
    return Explanation(
        supports=SAME,
        against=DIFFERENT,
        reference="other writers",
        words=len(unknown),
        is_whole=len(unknown) == len(whole),
        habits=find_habits(
            unknown,
            margin,
            rates_in([known]),
            _rates_in_masked(population.sentences) if population else lambda pattern: None,
        ),
        passages=tuple(
            Passage(text_of(unknown, words), SAME if each > 0 else DIFFERENT, abs(each) / strongest)
            for words, each in zip(stretches, leanings.tolist(), strict=True)
        ),
        with_topic_hidden=None if side is None else SAME if side > 0 else DIFFERENT,
        survives_topic_hidden=None if side is None else side * (result.log10_lr or 0) > 0,
        map=map_of({SAME: [known], "other writers": mapped}, unknown),
    )


def _rates_in_masked(sentences: Sentences) -> Rates:
    """A population keeps only function words and punctuation, so other words have no rate."""
    words = len(sentences.tokens) - len(sentences.lengths)
    runs = {size: np.sort(ngrams(sentences.tokens, size)) for size in (1, 2)}

    def count(pattern: Pattern) -> int:
        wanted, table = ngrams(hash_strings(pattern), len(pattern))[0], runs[len(pattern)]
        return int(table.searchsorted(wanted, "right") - table.searchsorted(wanted))

    return lambda pattern: (
        1000 * count(pattern) / words if all(count((each,)) for each in pattern) else None
    )
