"""The scales that a case can be weighed on: a stored calibration, or the user's own reference."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Self

from authorcli.calibration.verification import Assessment, Calibration, calibration_key
from authorcli.errors import AuthorcliError
from authorcli.features.overlap import fingerprint
from authorcli.project.calibration_file import Stored
from authorcli.reading.corpus import Corpus
from authorcli.records import Notice
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser
from authorcli.verification.cohort import Population, Summary
from authorcli.verification.scorer import Scorer, Scores
from authorcli.verification.windows import WindowReader
from authorcli.workflows.context import Context
from authorcli.workflows.verifiers import Verifier, analysis_of, fit_cell, single_work_notice
from authorcli.workflows.writers import parse_writers, read_reference, sizes_within

_EXACT_SIZES = 8


@dataclass(frozen=True)
class Weighing:
    scale: "Scale"
    scores: Scores
    assessment: Assessment
    scorer: Scorer


class Scale:
    def __init__(
        self,
        name: str,
        reader: WindowReader,
        reference: Population | Summary,
        calibration_for: Callable[[tuple[int, int]], Calibration],
        seed: int,
        caveats: tuple[Notice, ...] = (),
    ) -> None:
        self.name, self.reader, self._reference = name, reader, reference
        self._calibration_for, self.caveats = calibration_for, caveats
        self.sample = lru_cache(16)(lambda parse: reference.space.sample(reader(parse)))
        self._sources = lru_cache(16)(lambda parse: reference.sources_of(fingerprint(parse)))
        self._scorer = lru_cache(2)(
            lambda without: Scorer(reference.cohort(without), reader.members, reader.settings, seed)
        )

    @classmethod
    def stored(cls, stored: Stored, source: str, seed: int) -> Self:
        calibration = stored.calibration
        assert stored.reference
        reader = WindowReader(calibration.members, calibration.settings, calibration.language)
        name = f"{calibration.key}:{source}"
        return cls(name, reader, stored.reference, lambda sizes: calibration, seed)

    def weigh(self, known: Parse, unknown: Parse, bounded: bool = True) -> Weighing:
        """A reference writer who holds the case's texts may be their author, and is left out."""
        samples = self.sample(known), self.sample(unknown)
        sizes = samples[0].size, samples[1].size
        calibration = self._calibration_for(sizes)
        scorer = self._scorer(self._sources(known) | self._sources(unknown))
        scores = scorer.at_most(*samples, calibration.largest_sizes)
        assessment = calibration.read(scores, sizes, bounded)
        return Weighing(self, scores, assessment, scorer)


def scale_from_reference(
    corpus: Corpus,
    parser: Parser,
    reader: WindowReader,
    verifier: Verifier,
    context: Context,
    budget: int,
) -> Scale:
    """It calibrates itself on trials of each case's own lengths."""
    if (found := context.language_of(corpus.documents)) != reader.language:
        raise AuthorcliError(
            f"The reference is in '{found}' but the known texts are in '{reader.language}'; "
            "give a reference in their language."
        )
    oeuvres = parse_writers(corpus.documents, parser, context, budget)
    reference = read_reference("The reference", oeuvres, reader, context)
    reachable = cache(partial(sizes_within, "The reference", reference))

    @cache
    def at(sizes: tuple[int, int]) -> Calibration:
        cell, trials = fit_cell(reference, sizes, verifier)
        return verifier.calibration(
            reader, analysis_of(parser, context), trials.same, cells=(cell,)
        )

    key = calibration_key(verifier.method, verifier.preset, reader.language)
    return Scale(
        f"{key}:reference-{corpus.sha256[:12]}",
        reader,
        reference.population,
        lambda sizes: at(reachable((_rounded(sizes[0]), _rounded(sizes[1])))),
        verifier.seed,
        (*corpus.warnings, *single_work_notice(reference)),
    )


def _rounded(size: int) -> int:
    """Down by at most a fifth, so that a batch of texts needs few calibrations."""
    return size if size <= _EXACT_SIZES else size - size % (1 << size.bit_length() - 3)
