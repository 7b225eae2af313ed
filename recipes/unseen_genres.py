"""FeatureStatistics of several genres, calibrated on how each one fares when it is left out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from authorcli.inference.verification.calibration import SIZES, Calibration, LengthCell
from authorcli.inference.verification.reference import WriterTexts
from authorcli.inference.verification.scorers import FusedMethods, PairScorers, Scores
from authorcli.inference.verification.trials import RIVALS_PER_TEXT, Trials, Writer, score_pairs
from authorcli.methods.lambdag.background import Background
from authorcli.methods.population import (
    MIN_WRITERS_PER_FEATURE,
    AggregateStatistics,
    FeatureStatistics,
)
from authorcli.methods.settings import VerifierSettings
from authorcli.runtime.arrays import Floats
from authorcli.style.profiles import FeatureSpace, Windows
from authorcli.syntax.parse import Parse

SETTINGS = VerifierSettings()
MEMBERS = tuple(each for each in SETTINGS.fusion.members if each != "impostors")
CAUTION = 0.55
"""Genres differ in how alike their writers are, and a few genres cannot show by how much."""
_SPREAD = 0.04  # Weights that suit these genres need not suit another, so they stay near equal.
_MIN_PAIRS = 10
_STEADY_SIZE = 20  # With this much known text, a second pair of each writer adds little but time.


@dataclass(frozen=True)
class Genre:
    language: str
    writer_texts: list[WriterTexts]
    windows: list[Windows]

    @classmethod
    def of(cls, writer_texts: list[WriterTexts], language: str) -> Self:
        methods = FusedMethods(MEMBERS, SETTINGS, language)
        return cls(language, writer_texts, [methods.windows(each.parse) for each in writer_texts])

    def writers(self, space: FeatureSpace) -> list[Writer]:
        return [
            each.writer(read, space)
            for each, read in zip(self.writer_texts, self.windows, strict=True)
        ]


def summarise(space: FeatureSpace, genres: Sequence[Sequence[Writer]]) -> AggregateStatistics:
    profiles = [[each.profile for each in genre] for genre in genres]
    background = Background.of([each.sentences for genre in profiles for each in genre])
    return AggregateStatistics(
        space, FeatureStatistics.of(profiles, MIN_WRITERS_PER_FEATURE), background
    )


def summary_of(genres: Sequence[Genre]) -> AggregateStatistics:
    space = FeatureSpace.fit(
        [each for genre in genres for each in genre.windows], MIN_WRITERS_PER_FEATURE
    )
    return summarise(space, [genre.writers(space) for genre in genres])


def unseen_trials(
    genres: Sequence[Genre], grid: Sequence[tuple[int, int]] = ()
) -> tuple[dict[tuple[int, int], Trials], AggregateStatistics]:
    """Each genre's trials against the others' statistics, and the statistics of all."""
    parts: dict[tuple[int, int], list[Trials]] = {
        each: [] for each in grid or product(SIZES, SIZES)
    }
    for genre in genres:
        # Even the choice of features must be made without the genre.
        population = summary_of([each for each in genres if each is not genre]).population()
        own = genre.writers(population.space)
        alike = topic_similarities(*[[each.parse for each in genre.writer_texts]] * 2)
        for sizes, found in parts.items():
            found += _trials(
                own,
                alike,
                sizes,
                PairScorers(population, FusedMethods(MEMBERS, SETTINGS, genre.language)),
            )
    return {sizes: Trials.pooled(found) for sizes, found in parts.items()}, summary_of(genres)


def calibration_of(
    trials: dict[tuple[int, int], Trials], genres: int, pipeline: str
) -> Calibration:
    cells = [
        _cautious(LengthCell.fit(each, sizes, MEMBERS, spread=_SPREAD), each, genres)
        for sizes, each in trials.items()
    ]
    same = next(iter(trials.values())).same
    return Calibration(
        method="fusion",
        preset="default",
        language="en",
        settings=SETTINGS,
        members=MEMBERS,
        pipeline=pipeline,
        same_author_trials=int(same.sum()),
        different_author_trials=int((~same).sum()),
        cells=tuple(cells),
    )


def _cautious(cell: LengthCell, trials: Trials, genres: int) -> LengthCell:
    """The writers of one circle can all be as alike as one writer is elsewhere, and no pair of
    texts shows it. That error comes by the genre, so n genres support a ratio of about n + 1."""
    bounded = {name: each.scaled(CAUTION).bounded_by(trials) for name, each in cell.curves.items()}
    curves = {
        name: each.model_copy(update={"highest": min(each.highest, math.log10(genres + 1))})
        for name, each in bounded.items()
    }
    return cell.model_copy(update={"curves": curves}).summarised(
        trials, ["fusion", "isg", "lambdag"]
    )


def topic_similarities(first: Sequence[Parse], second: Sequence[Parse]) -> Floats:
    """Cosines of TF-IDF over nouns and names."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    rows = TfidfVectorizer(analyzer=topic_words, sublinear_tf=True).fit_transform([*first, *second])
    similarities: Floats = (rows[: len(first)] @ rows[len(first) :].T).toarray()
    return similarities


def _trials(
    writers: list[Writer], alike: Floats, sizes: tuple[int, int], scorer: PairScorers
) -> list[Trials]:
    """One rival in four is the writer nearest in subject, as a real suspect often is."""
    random, count = np.random.default_rng(0), 0
    rows: list[tuple[Scores, bool]] = []
    for turn in range(2 if sizes[0] < _STEADY_SIZE else 1):
        pairs = {n: pair for n, each in enumerate(writers) if (pair := each.pair(sizes, turn))}
        if len(pairs) < _MIN_PAIRS:
            continue
        near = alike[np.ix_(list(pairs), list(pairs))] - 2 * np.eye(len(pairs))
        ranked = np.argsort(-near, axis=1)[:, :-1]
        rivals = [[row[0], *random.choice(row[1:], RIVALS_PER_TEXT - 1, False)] for row in ranked]
        rows += score_pairs(list(pairs.values()), rivals, scorer)
        count = max(count, len(pairs))
    return [Trials.of(rows, count)] if rows else []


def topic_words(parse: Parse) -> list[str]:
    columns = zip(parse.lemmas, parse.universal_tags, strict=True)
    return [lemma.lower() for lemma, kind in columns if kind in ("NOUN", "PROPN")]
