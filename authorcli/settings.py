"""Every setting, in layers: the defaults, then a preset, then the user's YAML file."""

import difflib
from collections.abc import Mapping
from typing import Any, Self, TypeAlias

import yaml
from pydantic import BaseModel, Field, PositiveInt, ValidationError

from authorcli.attribution.delta.settings import PAPER as DELTA_PAPER
from authorcli.attribution.delta.settings import DeltaSettings
from authorcli.attribution.linear.settings import LinearSettings
from authorcli.attribution.syntax_cnn.settings import PAPER as SYNTAX_CNN_PAPER
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.calibration.verdicts import VerdictRules
from authorcli.choices import Preset, check_choice
from authorcli.errors import AuthorcliError
from authorcli.reading.files import read_text
from authorcli.reading.sources import Source
from authorcli.schema import Schema
from authorcli.verification.isg.settings import PAPER as ISG_PAPER
from authorcli.verification.settings import IMPOSTORS_PAPER, LAMBDAG_PAPER, VerifierSettings

Config: TypeAlias = Source | Mapping[str, Any] | None


class TrainingSettings(Schema):
    piece_words: int = Field(default=1500, ge=50)
    """Longer texts are cut into equal pieces, and scored by the pieces' mean."""
    random_folds: bool = False
    ensemble_epochs: PositiveInt = 10
    """Caps `syntax_cnn.max_epochs` when the network is one member of the ensemble."""


class Settings(VerifierSettings):
    training: TrainingSettings = TrainingSettings()
    syntax_cnn: SyntaxCnnSettings = SyntaxCnnSettings()
    linear: LinearSettings = LinearSettings()
    delta: DeltaSettings = DeltaSettings()
    verdict: VerdictRules = VerdictRules()

    @classmethod
    def resolve(cls, preset: Preset = "default", config: Config = None) -> Self:
        check_choice("preset", preset, Preset)
        return cls().updated(_PAPER if preset == "paper" else None).updated(config)

    def scoring(self) -> VerifierSettings:
        return VerifierSettings(
            **{name: getattr(self, name) for name in VerifierSettings.model_fields}
        )

    def updated(self, config: Config) -> Self:
        """These settings with the changes in a YAML file or a mapping."""
        if config is None:
            return self
        name = "The settings" if isinstance(config, Mapping) else str(config)
        changes = config if isinstance(config, Mapping) else _read_yaml(name)
        try:
            return self.model_validate(_merged(self, changes, name, ""))
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(map(str, first["loc"]))
            reason = first["msg"].removeprefix("Value error, ")
            raise AuthorcliError(f"{name}: '{key}' is not valid ({reason}); correct it.") from error


_PAPER = {
    "training": {"piece_words": 10_000, "random_folds": True},
    "syntax_cnn": SYNTAX_CNN_PAPER,
    "delta": DELTA_PAPER,
    "isg": ISG_PAPER,
    "lambdag": LAMBDAG_PAPER,
    "impostors": IMPOSTORS_PAPER,
}


def _read_yaml(name: str) -> object:
    try:
        return yaml.safe_load(read_text(name)) or {}
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
        raise AuthorcliError(f"{name} is not valid YAML ({cause}); correct it.") from error


def _merged(current: BaseModel, changes: object, name: str, prefix: str) -> dict[str, Any]:
    values = dict(current)
    if not isinstance(changes, Mapping):
        place = f"'{prefix[:-1]}'" if prefix else "the file"
        raise AuthorcliError(f"{name}: {place} must hold keys; choose from {', '.join(values)}.")
    for key, change in changes.items():
        if key not in values:
            nearest = _nearest_key(current, str(key))
            raise AuthorcliError(
                f"{name}: '{prefix}{key}' is not a setting; did you mean '{prefix}{nearest}'?"
            )
        nested = isinstance(values[key], BaseModel)
        values[key] = _merged(values[key], change, name, f"{prefix}{key}.") if nested else change
    return values


def _nearest_key(section: BaseModel, key: str) -> str:
    """Looks in the sections below too, since a setting is often written at the wrong level."""
    paths: dict[str, str] = {}
    pending = [("", section)]
    for prefix, model in pending:
        for name, value in model:
            paths.setdefault(name, prefix + name)
            if isinstance(value, BaseModel):
                pending.append((f"{prefix}{name}.", value))
    return paths[difflib.get_close_matches(key, paths, n=1, cutoff=0)[0]]
