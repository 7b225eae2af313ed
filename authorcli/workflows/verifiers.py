"""A verification method with its settings, and what follows from that choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from authorcli.arrays import Flags
from authorcli.calibration.population import Reference
from authorcli.calibration.trials import Trials
from authorcli.calibration.verification import FUSION, Calibration, Cell
from authorcli.choices import Preset
from authorcli.errors import AuthorcliError
from authorcli.records import Notice
from authorcli.settings import Config, Settings, read_config
from authorcli.syntax.parsing import Parser
from authorcli.verification.methods import VerificationMethod, verification_method
from authorcli.verification.settings import VerifierSettings
from authorcli.verification.windows import WindowReader
from authorcli.workflows.context import Context

_NEED_SYNTAX = ("isg", "dependencies")
_WITHIN_ONE_WORK = -0.5
"""Parts of one work are more alike than two works, so they would make any writer look different."""


@dataclass(frozen=True)
class Verifier:
    method: str = FUSION
    preset: Preset = "default"
    config: Config = None
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "config", read_config(self.config))
        if not self.traits.has_paper_preset and self.preset == "paper":
            raise AuthorcliError(
                f"No paper describes the {self.method} method; use --method isg, lambdag or "
                "impostors with that preset."
            )

    @property
    def traits(self) -> VerificationMethod:
        return verification_method(self.method)

    @property
    def is_threshold_rule(self) -> bool:
        return (self.method, self.preset) == ("isg", "paper")

    def settings(self, calibrated: VerifierSettings | None = None) -> Settings:
        """A calibration brings its own settings, which the user's then change."""
        own = calibrated.model_dump() if calibrated else None
        return Settings.resolve(self.preset).updated(own).updated(self.config)

    def parser(self, language: str, context: Context) -> Parser:
        find = context.find_pipeline if self.traits.needs_syntax else context.pipeline_if_any
        return context.parser(find(language))

    def reader(self, settings: Settings, language: str, parser: Parser) -> WindowReader:
        wanted = settings.fusion.members if self.method == FUSION else (self.method,)
        members = tuple(each for each in wanted if parser.pipeline or each not in _NEED_SYNTAX)
        if not members:
            raise AuthorcliError(
                f"Every one of fusion.members needs a parse, and '{language}' has no pipeline; "
                "add a member such as characters."
            )
        return WindowReader(members, settings.scoring(), language)

    def calibration(
        self,
        reader: WindowReader,
        analysis: str,
        same: Flags,
        threshold: float | None = None,
        cells: Sequence[Cell] = (),
        typical_size: float = 0,
    ) -> Calibration:
        return Calibration(
            method=self.method,
            method_version=self.traits.version,
            preset=self.preset,
            language=reader.language,
            settings=reader.settings,
            members=tuple(reader.members),
            pipeline=analysis,
            same_author_trials=int(same.sum()),
            different_author_trials=int((~same).sum()),
            threshold=threshold,
            cells=tuple(cells),
            typical_size=typical_size,
        )


def analysis_of(parser: Parser, context: Context) -> str:
    """What makes parses of files. A calibration holds only for its own."""
    return parser.identity + "+typography" * context.keep_typography


def fit_cell(
    reference: Reference, sizes: tuple[int, int], verifier: Verifier
) -> tuple[Cell, Trials]:
    trials = reference.trials(sizes, verifier.seed)
    cell = Cell.fit(trials, sizes, reference.reader.members)
    if not reference.has_separate_works:
        for method, curve in cell.curves.items():
            lowest = max(curve.lowest, _WITHIN_ONE_WORK)
            cell.curves[method] = curve.model_copy(update={"lowest": lowest})
    return cell.summarised(trials, [verifier.method]), trials


def single_work_notice(reference: Reference) -> tuple[Notice, ...]:
    message = (
        "Too few of the reference's writers have two separate texts, so it cannot support "
        "`different`; give it a subfolder of texts for each writer."
    )
    return () if reference.has_separate_works else (Notice("single-works", message),)
