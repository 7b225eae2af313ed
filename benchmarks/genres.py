"""Verification in six English genres: `python -m benchmarks.genres [unseen|reference] [--train]`.

With `--train` only training splits are read, which is how settings are compared.
"""

import sys
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from authorcli.evidence.corpus import Corpus
from authorcli.inference.verification.calibration import Assessment
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.lr_system import (
    LRSystem,
    StoredCalibration,
    system_from_reference,
)
from authorcli.inference.verification.metrics import auc, cllr, cllr_min
from authorcli.inference.verification.reference import MOST_CHARACTERS, parse_writers
from authorcli.inference.verification.safeguards import guard_own, guard_shipped
from authorcli.inference.verification.scorers import FUSION
from authorcli.project.calibration_file import pack_calibration, unpack_calibration
from authorcli.project.context import Context
from authorcli.runtime.arrays import Floats
from authorcli.style.checks.case import KnownTexts
from authorcli.style.profiles import WINDOW_WORDS
from authorcli.syntax.parsing import Parser
from benchmarks.common import chosen, heading, points, row
from benchmarks.genre_pairs import Authors, Pair
from recipes.data import PROJECT
from recipes.genres import CORPORA, SHIPPED_GENRES, genre_texts
from recipes.unseen_genres import Genre, calibration_of, unseen_trials

LENGTHS = ((2000, 500), (2000, 200), (5000, 5000))
_CELLS = (*product((20, 50), (1, 3, 8)), (50, 50))
"""All that those lengths lie between."""
IN_TRAINING = "--train" in sys.argv
CONTEXT = Context(PROJECT, "en")
_COLUMNS = ("Pairs: same / different", "AUC", "Cllr", "Cllr-min", "Same called same")
_ERRORS = ("Same called different", "Different called same")


def main() -> None:
    wanted = chosen([each for each in sys.argv[1:] if each != "--train"], ["unseen", "reference"])
    if "unseen" in wanted:
        _unseen()
    if "reference" in wanted:
        _references()


def _unseen() -> None:
    heading("Words", "Genre", *_COLUMNS, *_ERRORS, "Same topic: Cllr", "Same topic: called same")
    for words in LENGTHS:
        for genre in CORPORA:
            authors = _authors(genre).halved() if words[1] > words[0] / 2 else _authors(genre)
            if pairs := authors.pairs(list(authors.known), words, _parser()):
                assessments = _assessments(LRSystem.stored(_without(genre), genre, 0), pairs)
                ratios = np.array(
                    [guard_shipped(e, FUSION).log10_lr if e else 0 for e in assessments]
                )
                topical = [each.same or each.is_same_topic for each in pairs]
                same, hard = np.array([each.same for each in pairs])[topical], ratios[topical]
                on_topic = (f"{cllr(same, hard):.2f}", points(float(np.mean(hard[~same] >= 1))))
                row(f"{words[0]:,} / {words[1]:,}", genre, *_cells(pairs, ratios), *on_topic)


def _references() -> None:
    """Every other author is the reference. The shipped statistics never hold the case's genre."""
    heading("Genre", *_COLUMNS, *_ERRORS, "With a wrong reference, different called same")
    references = {genre: _reference(genre) for genre in CORPORA}
    for genre in CORPORA:
        authors = _authors(genre)
        pairs = authors.pairs(list(authors.known)[1::2], LENGTHS[0], _parser())
        pairs = [each for each in pairs if not each.is_same_topic]
        seconds = _assessments(LRSystem.stored(_without(genre), genre, 0), pairs)
        ratios = {}
        for other, system in references.items():
            rows = [n for n, each in enumerate(pairs) if other == genre or not (each.same or n % 2)]
            assessments = zip(rows, _assessments(system, [pairs[n] for n in rows]), strict=True)
            ratios[other] = np.array(
                [
                    guard_own(each, FUSION, seconds[n]).log10_lr if each else 0
                    for n, each in assessments
                ]
            )
        cells = _cells(pairs, ratios.pop(genre))
        wrong = [float(np.mean(each >= 1)) for each in ratios.values()]
        row(genre, *cells, f"{points(float(np.mean(wrong)))} (worst {points(max(wrong))})")


def _reference(genre: str) -> LRSystem:
    names, verifier = set(list(_authors(genre).known)[::2]), VerifierChoice()
    corpus = Corpus([each for each in genre_texts(genre) if each.author in names])
    methods = verifier.methods(verifier.settings(), "en")
    return system_from_reference(
        corpus, _parser(), methods, verifier, CONTEXT.reading, MOST_CHARACTERS
    )


def _assessments(system: LRSystem, pairs: Sequence[Pair]) -> list[Assessment | None]:
    """`None` where shared passages leave too little to compare."""
    known = cache(lambda parse: KnownTexts([parse]))
    cases = (known(each.known).against(each.unknown) for each in pairs)
    return [
        system.weigh(k, u).assessment if k and u and min(len(k), len(u)) >= WINDOW_WORDS else None
        for k, u, *_ in cases
    ]


def _parser() -> Parser:
    return CONTEXT.parser(CONTEXT.find_pipeline("en"))


def _cells(pairs: Sequence[Pair], ratios: Floats) -> list[str]:
    usual = [not each.is_same_topic for each in pairs]
    same, ratios = np.array([each.same for each in pairs])[usual], ratios[usual]
    shares = (ratios[same] >= 1, ratios[same] <= -1, ratios[~same] >= 1)
    return [
        f"{same.sum()} / {(~same).sum()}",
        *(f"{measure(same, ratios):.2f}" for measure in (auc, cllr, cllr_min)),
        *(points(float(each.mean())) for each in shares),
    ]


@cache
def _authors(genre: str) -> Authors:
    return Authors.of(genre, IN_TRAINING)


@cache
def _without(genre: str) -> StoredCalibration:
    """The shipped recipe, run with no text of this genre."""
    others = [_genre(name) for name in SHIPPED_GENRES if name != genre]
    trials, summary = unseen_trials(others, _CELLS)
    packed = pack_calibration(calibration_of(trials, len(others), _parser().identity), summary)
    return unpack_calibration(packed, genre)


@cache
def _genre(name: str) -> Genre:
    return Genre.of(parse_writers(genre_texts(name), _parser()), "en")


if __name__ == "__main__":
    main()
