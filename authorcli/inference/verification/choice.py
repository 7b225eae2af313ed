"""A verification method with its settings, and what follows from that choice."""

from dataclasses import dataclass, replace

from authorcli import plugins
from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Reading
from authorcli.inference.verification.fusion import FUSION, FusedMethods
from authorcli.methods.settings import VerifierSettings
from authorcli.methods.verifiers import VerificationMethod, verification_method
from authorcli.runtime.choices import Preset
from authorcli.settings import Config, Settings, read_config
from authorcli.syntax.parsing import Parser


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
        every = FusedMethods(
            wanted, settings.scoring(), language, self.method, has_syntax, self.seed
        )
        usable = (each for each in wanted if has_syntax or not every.member(each).needs_syntax)
        members = tuple(dict.fromkeys(usable))
        if not members:
            raise AuthorcliError(
                f"Every one of fusion.members needs a parse, and '{language}' has no pipeline; "
                "add a member such as characters."
            )
        return replace(every, members=members)


def analysis_of(parser: Parser, reading: Reading) -> str:
    """Names all that turns a file into a parse. A calibration holds only where this is the same."""
    return parser.identity + "+typography" * reading.keep_typography
