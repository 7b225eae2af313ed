"""Dividing a corpus into training and test texts, so that no test text was trained on."""

from dataclasses import replace

import numpy as np

from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence.corpus import Corpus
from authorcli.evidence.datasets import Split
from authorcli.evidence.documents import Document
from authorcli.inference.attribution.metrics import Outcome
from authorcli.inference.attribution.system import COPY
from authorcli.inference.attribution.training import work_groups
from authorcli.methods.examples import FOLDS, NEVER, assign_folds
from authorcli.records import Notice
from authorcli.runtime.arrays import Flags
from authorcli.style.checks.odd_texts import near_copies
from authorcli.syntax.words_only import split_words


def without_copies(outcome: Outcome) -> Outcome:
    """Leave out test texts that are also training texts, which would inflate the accuracy."""
    kept = [n for n, each in enumerate(outcome.results) if COPY not in each.warnings]
    copies = [each.id for each in outcome.results if COPY in each.warnings]
    if not kept:
        raise AuthorcliError("Every test text is a copy of a training text; test on other texts.")
    notice = Notice("copy", f"Not scored, being copies of training texts: {some_of(copies)}.")
    return replace(
        outcome,
        authors=[outcome.authors[each] for each in kept],
        results=[outcome.results[each] for each in kept],
        warnings=outcome.warnings + (notice,) * bool(copies),
    )


def cross_validation(corpus: Corpus) -> list[Split]:
    documents, authors = corpus.documents, corpus.author_numbers()
    words = [split_words(each.text) for each in documents]
    folds = assign_folds(authors, work_groups(corpus, near_copies(words)), FOLDS)
    if (folds == NEVER).all():
        raise AuthorcliError(
            "Cross-validation needs two different works by some author; add texts, or give --test."
        )
    untested = [corpus.authors[number] for number in np.unique(authors[folds == NEVER])]
    notice = Notice("untested", f"Not tested, having only one work: {some_of(untested)}.")

    def select(rows: Flags) -> list[Document]:
        return [documents[row] for row in np.flatnonzero(rows)]

    return [
        Split(
            f"fold {fold}",
            Corpus(select(folds != fold), corpus.warnings),
            select(folds == fold),
            warnings=(notice,) if untested else (),
        )
        for fold in np.unique(folds[folds != NEVER])
    ]
