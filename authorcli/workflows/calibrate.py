"""`authorcli calibrate`."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias, Unpack

import numpy as np

from authorcli.calibration.likelihood_ratio import RatioCurve
from authorcli.calibration.population import Oeuvre, Reference
from authorcli.calibration.trials import Trials
from authorcli.calibration.verification import FUSION, Calibration, Cell, pair_size
from authorcli.calibration.verification_metrics import cllr
from authorcli.choices import Preset
from authorcli.errors import AuthorcliError
from authorcli.parallel.workers import Workers
from authorcli.project.calibration_file import pack_calibration
from authorcli.reading.corpus import read_corpus
from authorcli.reading.documents import Document
from authorcli.reading.given import Source
from authorcli.reading.pan import Problem, documents_of, holds_problems
from authorcli.records import Calibrated, Notice
from authorcli.settings import Config, Settings
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser
from authorcli.verification.cohort import Population
from authorcli.verification.isg.settings import ALTERNATIVES
from authorcli.verification.isg.verifier import IsgVerifier
from authorcli.verification.scorer import CLOSENESS, KNOWN_SIZE, UNKNOWN_SIZE
from authorcli.verification.windows import WINDOW_WORDS, WindowReader
from authorcli.workflows.context import Context, Options
from authorcli.workflows.problems import labelled_problems, pairs_and_writers
from authorcli.workflows.verifiers import Verifier, analysis_of, fit_cell, single_work_notice
from authorcli.workflows.writers import parse_writers, read_reference, sizes_within

_MIN_PROBLEMS_PER_ANSWER = 5
_MOST_PROBLEMS = 600
_GRAPH_TRIAL_SIZES = (12, 5)
_CELL_COST_PER_WRITER = 4000  # In characters that take as long to parse.
_WORTH_A_CHANGE = 0.02
"""In Cllr. A smaller gain over the default graph is likely to be chance."""
_Trier: TypeAlias = Callable[[Reference], Trials]


@dataclass(frozen=True)
class FittedCalibration:
    calibration: Calibration
    population: Population | None
    warnings: tuple[Notice, ...]


def calibrate(
    cases: Source,
    *,
    method: str = FUSION,
    preset: Preset = "default",
    config: Config = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Calibrated:
    """Fit `verify` to labelled PAN problems or to a corpus, and keep the result in the project."""
    context = Context(**options)
    fitted = fit_calibration(cases, Verifier(method, preset, config, seed), context)
    project, calibration = context.directory, fitted.calibration
    project.create()
    stored = project.add_calibration(
        calibration.key, pack_calibration(calibration, fitted.population)
    )
    curves = [cell.curves[method] for cell in calibration.cells]
    return Calibrated(
        calibration=f"{calibration.key}:{stored}",
        project=str(project.path),
        method=method,
        preset=preset,
        language=calibration.language,
        same_author_trials=calibration.same_author_trials,
        different_author_trials=calibration.different_author_trials,
        threshold=calibration.threshold,
        log10_lr_bounds=(min(c.lowest for c in curves), max(c.highest for c in curves))
        if curves
        else None,
        graph=calibration.settings.isg.model_dump() if "isg" in calibration.members else None,
        warnings=fitted.warnings,
    )


def fit_calibration(cases: Source, verifier: Verifier, context: Context) -> FittedCalibration:
    if not holds_problems(cases):
        if verifier.is_threshold_rule:
            raise AuthorcliError(
                f"{cases} holds no PAN problems, which the paper's threshold is the mean of; "
                "give some, or drop --preset paper."
            )
        corpus = read_corpus(cases, context.reading)
        return _Fitter(cases, verifier, context, corpus.documents).on_corpus(corpus.warnings)
    problems, truth = labelled_problems(cases, context.reading)
    problems = random.Random(0).sample(problems, min(len(problems), _MOST_PROBLEMS))
    fitter = _Fitter(cases, verifier, context, documents_of(problems))
    return (fitter.threshold if verifier.is_threshold_rule else fitter.on_problems)(problems, truth)


class _Fitter:
    def __init__(
        self, name: Source, verifier: Verifier, context: Context, documents: list[Document]
    ) -> None:
        self._name, self._verifier, self._context = name, verifier, context
        self._documents, self._language = documents, context.language_of(documents)
        self._parser: Parser = verifier.parser(self._language, context)
        self._analysis = analysis_of(self._parser, context)
        self._reader = verifier.reader(verifier.settings(), self._language, self._parser)

    def threshold(self, problems: list[Problem], truth: dict[str, bool]) -> FittedCalibration:
        graphs, parses = IsgVerifier(self._reader.settings.isg, self._language), self._parses()
        scores = [
            graphs.compare(join([parses[k.text] for k in each.known]), parses[each.unknown.text])[0]
            for each in problems
        ]
        same = np.array([truth[each.id] for each in problems])
        return FittedCalibration(
            self._verifier.calibration(
                self._reader, self._analysis, same, threshold=float(np.mean(scores))
            ),
            None,
            (),
        )

    def on_problems(self, problems: list[Problem], truth: dict[str, bool]) -> FittedCalibration:
        pairs, oeuvres = pairs_and_writers(problems, truth, self._parses())
        same = sum(each.same for each in pairs)
        if min(same, len(pairs) - same) < _MIN_PROBLEMS_PER_ANSWER:
            raise AuthorcliError(
                f"{self._name} has {same} same-author and {len(pairs) - same} different-author "
                f"problems with {WINDOW_WORDS} words on each side; give at least "
                f"{_MIN_PROBLEMS_PER_ANSWER} of each."
            )

        def trials_of(reference: Reference) -> Trials:
            return reference.trials_of(pairs, self._verifier.seed)

        reference = self._reference(oeuvres, trials_of)
        trials = trials_of(reference)
        known, unknown = trials.scores[KNOWN_SIZE], trials.scores[UNKNOWN_SIZE]
        cell = Cell.fit(trials, (int(known.max()), int(unknown.max())), self._reader.members, False)
        calibration = self._verifier.calibration(
            self._reader,
            self._analysis,
            trials.same,
            cells=[cell.summarised(trials, [self._verifier.method])],
            typical_size=float(np.quantile(list(map(pair_size, known, unknown)), 0.25)),
        )
        left_out = len(problems) - len(pairs)
        notice = Notice("left-out", f"Left out as too short or repeated: {left_out} problems.")
        return FittedCalibration(calibration, reference.population, (notice,) * bool(left_out))

    def on_corpus(self, warnings: tuple[Notice, ...]) -> FittedCalibration:
        def trials_of(reference: Reference) -> Trials:
            return reference.trials(
                sizes_within(self._name, reference, _GRAPH_TRIAL_SIZES), self._verifier.seed
            )

        oeuvres = parse_writers(self._documents, self._parser, self._context)
        reference, cells = self._reference(oeuvres, trials_of), []
        sizes_within(self._name, reference, (1, 1))
        job, grid = partial(fit_cell, reference, verifier=self._verifier), reference.grid()
        cost = _CELL_COST_PER_WRITER * len(oeuvres)
        with self._context.progress.task("Trials", len(grid)) as advance:
            for fitted in Workers(self._context.jobs).map(job, grid, lambda sizes: cost):
                cell, trials = fitted
                cells.append(cell)
                advance(1, "")
        calibration = self._verifier.calibration(
            self._reader, self._analysis, trials.same, cells=cells
        )
        return FittedCalibration(
            calibration, reference.population, warnings + single_work_notice(reference)
        )

    def _reference(self, oeuvres: list[Oeuvre], trials_of: _Trier) -> Reference:
        """With the graph settings that separate these writers best, unless the user chose some."""
        reader = self._reader
        if "isg" in reader.members and reader.settings.isg == Settings().isg:
            graphs = [reader.settings.isg.model_copy(update=each) for each in ({}, *ALTERNATIVES)]
            options = [reader.settings.model_copy(update={"isg": each}) for each in graphs]
            costs = [
                self._cost(oeuvres, replace(reader, members=("isg",), settings=each), trials_of)
                for each in options
            ]
            costs[0] -= _WORTH_A_CHANGE
            self._reader = replace(reader, settings=options[int(np.argmin(costs))])
        return read_reference(self._name, oeuvres, self._reader, self._context)

    def _cost(self, oeuvres: list[Oeuvre], reader: WindowReader, trials_of: _Trier) -> float:
        trials = trials_of(read_reference(self._name, oeuvres, reader, self._context))
        curve = RatioCurve.fit(trials, ["isg", "isg" + CLOSENESS])
        return cllr(trials.same, curve.log10_lr(trials.scores))

    def _parses(self) -> dict[str, Parse]:
        return {each.text: each for each in self._context.parse_all(self._parser, self._documents)}
