"""Languages with one corpus each, which cannot show how their statistics fare in another genre.

So they use only closeness, which needs no genre's mean, with the weights that English's left-out
genres gave. Their own labelled problems set the ratio's scale and bounds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from authorcli.evidence.pan import documents_of, labelled_problems
from authorcli.inference.verification.calibration import SIZES, Calibration, TrialDistribution
from authorcli.inference.verification.curve import RatioCurve
from authorcli.inference.verification.fitting import pairs_and_writers
from authorcli.inference.verification.scorers import (
    FIT_CHECKS,
    KNOWN_SIZE,
    OWN_SPREAD,
    QUALITY_MEASURES,
    UNKNOWN_SIZE,
    FusedMethods,
    PairScorers,
    Scores,
)
from authorcli.inference.verification.trials import Trials
from authorcli.methods.population import MIN_WRITERS_PER_FEATURE, AggregateStatistics
from authorcli.project.context import Context
from authorcli.style.profiles import FeatureSpace
from recipes.data import PROJECT, unpacked
from recipes.unseen_genres import MEMBERS, SETTINGS, Genre, summarise

OTHER_LANGUAGES = ("es", "nl", "el")
_HIGHEST = math.log10(len(OTHER_LANGUAGES) + 1)  # As for English, by the number of corpora.


@dataclass(frozen=True)
class Language:
    code: str
    pipeline: str
    summary: AggregateStatistics
    problems: list[tuple[Scores, bool]]
    """Each scored by statistics that lack its own writers."""

    @classmethod
    def of(cls, code: str) -> Self:
        context = Context(PROJECT, code)
        parser = context.parser(context.find_pipeline(code))
        with unpacked("verification", f"pan15_{code}") as cases:
            problems, truth = labelled_problems(cases / "train")
        parses = {each.text: each for each in parser.parse_all(documents_of(problems))}
        pairs, writer_texts = pairs_and_writers(problems, truth, parses)
        genre, methods = Genre.of(writer_texts, code), FusedMethods(MEMBERS, SETTINGS, code)
        space = FeatureSpace.fit(genre.windows, MIN_WRITERS_PER_FEATURE)
        writers, rows = genre.writers(space), []
        for known, unknown, same, own in pairs:
            others = [each for number, each in enumerate(writers) if number not in own]
            scorer = PairScorers(summarise(space, [others]).population(), methods)
            profiles = (
                space.profile(methods.windows(known)),
                space.profile(methods.windows(unknown)),
            )
            rows.append((scorer.at_most(*profiles, (SIZES[-1], SIZES[-1])), same))
        return cls(code, parser.identity, summarise(space, [writers]), rows)


def genre_free(trials: Trials) -> Trials:
    """LambdaG stays, so that it can be asked for; the fusion gives it little weight."""
    cosines = {*MEMBERS, *QUALITY_MEASURES} - {"lambdag", OWN_SPREAD}
    return replace(trials, scores={k: v for k, v in trials.scores.items() if k not in cosines})


def transferred(base: Calibration, own: Language, teachers: Sequence[Language]) -> Calibration:
    """`base`'s weights, rescaled and bounded by the teachers' problems."""
    unbounded = {"lowest": -99, "highest": 99}
    cells = [
        cell.model_copy(
            update={
                "curves": {k: v.model_copy(update=unbounded) for k, v in cell.curves.items()},
                "checks": {},
            }
        )
        for cell in base.cells
    ]
    bare = base.model_copy(update={"cells": cells})
    read = [
        (bare.read(scores, (round(scores[KNOWN_SIZE]), round(scores[UNKNOWN_SIZE]))).ratios, same)
        for each in teachers
        for scores, same in each.problems
    ]
    trials, seen = Trials.of(read, len(read)), Trials.of(own.problems, 0).scores
    checks = {
        name: TrialDistribution.fit(seen[name], seen[size])
        for name, size in FIT_CHECKS.items()
        if name in seen
    }
    corrections = {method: RatioCurve.fit(trials, [method]) for method in trials.scores}
    finished = [
        cell.model_copy(
            update={
                "curves": {k: _corrected(v, corrections[k], k) for k, v in cell.curves.items()},
                "checks": checks,
                "summaries": {},
            }
        )
        for cell in cells
    ]
    return base.model_copy(
        update={
            "language": own.code,
            "pipeline": own.pipeline,
            "same_author_trials": int(trials.same.sum()),
            "different_author_trials": int((~trials.same).sum()),
            "cells": tuple(finished),
        }
    )


def _corrected(curve: RatioCurve, correction: RatioCurve, method: str) -> RatioCurve:
    factor = correction.weights[method]
    scaled = curve.scaled(factor, correction.intercept - factor * correction.centres[method])
    highest = min(correction.highest, _HIGHEST)
    return scaled.model_copy(update={"lowest": correction.lowest, "highest": highest})
