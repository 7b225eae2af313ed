"""Fitting a calibration to labelled problems, or to a corpus of many writers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import networkx as nx
import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document, Reading
from authorcli.evidence.files import Source
from authorcli.evidence.pan import Problem
from authorcli.inference.verification.calibration import Calibration, LengthCell, pair_size
from authorcli.inference.verification.choice import (
    VerifierChoice,
    analysis_of,
    fit_cell,
    single_work_notice,
)
from authorcli.inference.verification.curve import RatioCurve
from authorcli.inference.verification.metrics import cllr
from authorcli.inference.verification.reference import (
    MOST_WRITERS,
    LabelledPair,
    Reference,
    WriterTexts,
    parse_writers,
    read_reference,
    sizes_within,
)
from authorcli.inference.verification.scorers import DISTANCE, KNOWN_SIZE, UNKNOWN_SIZE
from authorcli.inference.verification.trials import Trials
from authorcli.methods.population import ReferenceProfiles
from authorcli.methods.settings import VerifierSettings
from authorcli.records import Notice
from authorcli.runtime.workers import Workers
from authorcli.settings import Settings
from authorcli.style.checks.case import KnownTexts
from authorcli.style.profiles import WINDOW_WORDS
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser

_MIN_PROBLEMS_PER_ANSWER = 5
_TUNING_SIZES = (12, 5)
_CELL_COST_PER_WRITER = 4000  # Work is measured as characters to parse.
_WORTH_A_CHANGE = 0.02
"""In Cllr. A smaller gain over the default settings is likely to be chance."""
_Trier: TypeAlias = Callable[[Reference], Trials]


@dataclass(frozen=True)
class FittedCalibration:
    calibration: Calibration
    profiles: ReferenceProfiles | None
    warnings: tuple[Notice, ...]


class CalibrationFitter:
    def __init__(
        self,
        name: Source,
        documents: list[Document],
        language: str,
        choice: VerifierChoice,
        parser: Parser,
        reading: Reading,
    ) -> None:
        self._name, self._documents, self._choice, self._parser = name, documents, choice, parser
        self._analysis = analysis_of(parser, reading)
        self._methods = choice.methods(choice.settings(), language, parser.pipeline is not None)

    def threshold(self, problems: list[Problem], truth: dict[str, bool]) -> FittedCalibration:
        parses, method = self._parses(), self._choice.method
        pairs = (
            (join([parses[k.text] for k in p.known]), parses[p.unknown.text]) for p in problems
        )
        scores = [self._methods.comparisons(*each)[method].score for each in pairs]
        same = np.array([truth[each.id] for each in problems])
        return FittedCalibration(
            self._choice.calibration(
                self._methods, self._analysis, same, threshold=float(np.mean(scores))
            ),
            None,
            (),
        )

    def on_problems(self, problems: list[Problem], truth: dict[str, bool]) -> FittedCalibration:
        pairs, writer_texts = pairs_and_writers(problems, truth, self._parses())
        same = sum(each.same for each in pairs)
        if min(same, len(pairs) - same) < _MIN_PROBLEMS_PER_ANSWER:
            raise AuthorcliError(
                f"{self._name} has {same} same-author and {len(pairs) - same} different-author "
                f"problems with {WINDOW_WORDS} words on each side; give at least "
                f"{_MIN_PROBLEMS_PER_ANSWER} of each."
            )

        def trials_of(reference: Reference) -> Trials:
            return reference.trials_of(pairs, self._choice.seed)

        reference = self._reference(writer_texts, trials_of)
        trials = trials_of(reference)
        known, unknown = trials.scores[KNOWN_SIZE], trials.scores[UNKNOWN_SIZE]
        cell = LengthCell.fit(
            trials, (int(known.max()), int(unknown.max())), self._methods.members, False
        )
        calibration = self._choice.calibration(
            self._methods,
            self._analysis,
            trials.same,
            cells=[cell.summarised(trials, [self._choice.method])],
            typical_size=float(np.quantile(list(map(pair_size, known, unknown)), 0.25)),
        )
        left_out = len(problems) - len(pairs)
        notice = Notice("left-out", f"Left out as too short or repeated: {left_out} problems.")
        return FittedCalibration(calibration, reference.profiles, (notice,) * bool(left_out))

    def on_corpus(self, warnings: tuple[Notice, ...]) -> FittedCalibration:
        def trials_of(reference: Reference) -> Trials:
            return reference.trials(
                sizes_within(self._name, reference, _TUNING_SIZES), self._choice.seed
            )

        writer_texts = parse_writers(self._documents, self._parser)
        reference, cells = self._reference(writer_texts, trials_of), []
        sizes_within(self._name, reference, (1, 1))
        job, grid = partial(fit_cell, reference, choice=self._choice), reference.grid()
        cost = _CELL_COST_PER_WRITER * len(writer_texts)
        with self._parser.progress.task("Trials", len(grid)) as advance:
            for fitted in Workers(self._parser.workers.cores).map(job, grid, lambda sizes: cost):
                cell, trials = fitted
                cells.append(cell)
                advance(1, "")
        calibration = self._choice.calibration(
            self._methods, self._analysis, trials.same, cells=cells
        )
        return FittedCalibration(
            calibration, reference.profiles, warnings + single_work_notice(reference)
        )

    def _reference(self, writer_texts: list[WriterTexts], trials_of: _Trier) -> Reference:
        """A method tries its alternative settings here, unless the user has chosen some."""
        for name in self._methods.members:
            settings, changes = self._methods.settings, self._methods.member(name).alternatives
            if changes and (own := settings.section(name)) == Settings().section(name):
                sections = [own.model_copy(update=each) for each in ({}, *changes)]
                options = [settings.model_copy(update={name: each}) for each in sections]
                costs = [self._cllr(writer_texts, name, each, trials_of) for each in options]
                costs[0] -= _WORTH_A_CHANGE
                self._methods = replace(self._methods, settings=options[int(np.argmin(costs))])
        return read_reference(self._name, writer_texts, self._methods, self._parser.progress)

    def _cllr(
        self, texts: list[WriterTexts], member: str, settings: VerifierSettings, trials_of: _Trier
    ) -> float:
        alone = replace(self._methods, members=(member,), settings=settings)
        trials = trials_of(read_reference(self._name, texts, alone, self._parser.progress))
        names = [each for each in (member, member + DISTANCE) if each in trials.scores]
        return cllr(trials.same, RatioCurve.fit(trials, names).log10_lr(trials.scores))

    def _parses(self) -> dict[str, Parse]:
        return {each.text: each for each in self._parser.parse_all(self._documents)}


def pairs_and_writers(
    problems: Sequence[Problem], truth: dict[str, bool], parses: dict[str, Parse]
) -> tuple[list[LabelledPair], list[WriterTexts]]:
    """Texts that the problems show to share an author are one writer.

    A repeated problem is no new evidence, and would loosen the bounds, so it counts once.
    """
    links: nx.Graph[str] = nx.Graph()
    links.add_nodes_from(parses)
    for each in problems:
        nx.add_star(links, [one.text for one in (*each.known, *[each.unknown] * truth[each.id])])
    groups = sorted(map(sorted, nx.connected_components(links)), key=lambda g: -sum(map(len, g)))
    writer_texts: list[WriterTexts] = []
    numbers: dict[str, int] = {}
    for group in groups[:MOST_WRITERS]:
        if (
            len((own_texts := WriterTexts.of([[parses[text]] for text in group])).parse)
            >= WINDOW_WORDS
        ):
            numbers |= dict.fromkeys(group, len(writer_texts))
            writer_texts.append(own_texts)
    pairs = []
    for (known, unknown), same in {
        (frozenset(one.text for one in each.known), each.unknown.text): truth[each.id]
        for each in problems
    }.items():
        case = KnownTexts([parses[text] for text in known]).against(parses[unknown])
        if case.known and case.unknown and min(len(case.known), len(case.unknown)) >= WINDOW_WORDS:
            writers = frozenset(numbers[text] for text in (*known, unknown) if text in numbers)
            pairs.append(LabelledPair(case.known, case.unknown, same, writers))
    return pairs, writer_texts
