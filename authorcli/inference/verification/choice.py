"""A verification method with its settings, and what follows from that choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from authorcli import plugins
from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Reading
from authorcli.evidence.normalise import NORMALISATION_VERSION
from authorcli.inference.verification.calibration import Calibration, LengthCell
from authorcli.inference.verification.reference import Reference
from authorcli.inference.verification.scorers import FUSION, FusedMethods
from authorcli.inference.verification.trials import Trials
from authorcli.methods.settings import VerifierSettings
from authorcli.methods.verifiers import VerificationMethod, verification_method
from authorcli.records import Notice
from authorcli.runtime.arrays import Flags
from authorcli.runtime.choices import Preset
from authorcli.settings import Config, Settings, read_config
from authorcli.syntax.parsing import Parser

_WITHIN_ONE_WORK = -0.5
"""The lowest log10 ratio if same-author trials had to be cut from single works. Parts of one work
are more alike than two works, so such trials would make any writer's next work look different."""


@dataclass(frozen=True)
class VerifierChoice:
    method: str = FUSION
    preset: Preset = "default"
    config: Config = None
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "config", read_config(self.config))
        if not self.traits.has_paper_preset and self.preset == "paper":
            names = plugins.names("verifier")
            published = [each for each in names if verification_method(each).has_paper_preset]
            raise AuthorcliError(
                f"No paper describes the {self.method} method; with that preset, give --method "
                f"one of {', '.join(published)}."
            )

    @property
    def traits(self) -> VerificationMethod:
        return verification_method(self.method)

    @property
    def is_threshold_rule(self) -> bool:
        return self.preset == "paper" and self.traits.published is not None

    def settings(self, calibrated: VerifierSettings | None = None) -> Settings:
        """A calibration brings its own settings, which the user's then change."""
        own = calibrated.model_dump() if calibrated else None
        return Settings.resolve(self.preset).updated(own).updated(self.config)

    def methods(self, settings: Settings, language: str, has_syntax: bool = True) -> FusedMethods:
        wanted = settings.fusion.members if self.method == FUSION else (self.method,)
        every = FusedMethods(wanted, settings.scoring(), language, self.method)
        usable = (each for each in wanted if has_syntax or not every.member(each).needs_syntax)
        members = tuple(dict.fromkeys(usable))
        if not members:
            raise AuthorcliError(
                f"Every one of fusion.members needs a parse, and '{language}' has no pipeline; "
                "add a member such as characters."
            )
        return replace(every, members=members)

    def calibration(
        self,
        methods: FusedMethods,
        analysis: str,
        same: Flags,
        threshold: float | None = None,
        cells: Sequence[LengthCell] = (),
        typical_size: float = 0,
    ) -> Calibration:
        return Calibration(
            method=self.method,
            method_version=methods.version,
            preset=self.preset,
            language=methods.language,
            settings=methods.settings,
            members=tuple(methods.members),
            pipeline=analysis,
            normalisation=NORMALISATION_VERSION,
            same_author_trials=int(same.sum()),
            different_author_trials=int((~same).sum()),
            threshold=threshold,
            cells=tuple(cells),
            typical_size=typical_size,
        )


def analysis_of(parser: Parser, reading: Reading) -> str:
    """Names all that turns a file into a parse. A calibration holds only where this is the same."""
    return parser.identity + "+typography" * reading.keep_typography


def fit_cell(
    reference: Reference, sizes: tuple[int, int], choice: VerifierChoice
) -> tuple[LengthCell, Trials]:
    trials = reference.trials(sizes, choice.seed)
    cell = LengthCell.fit(trials, sizes, reference.methods.members)
    if not reference.has_separate_works:
        for method, curve in cell.curves.items():
            lowest = max(curve.lowest, _WITHIN_ONE_WORK)
            cell.curves[method] = curve.model_copy(update={"lowest": lowest})
    return cell.summarised(trials, [choice.method]), trials


def single_work_notice(reference: Reference) -> tuple[Notice, ...]:
    message = (
        "Too few of the reference's writers have two separate texts, so it cannot support "
        "`different`; give it a subfolder of texts for each writer."
    )
    return () if reference.has_separate_works else (Notice("single-works", message),)
