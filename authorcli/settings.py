"""Every setting, in layers: the defaults, then a preset, then the user's YAML file."""

import difflib
import os
from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeAlias

import yaml
from pydantic import BaseModel, Field, PositiveInt, ValidationError

from authorcli.errors import AuthorcliError, check_choice
from authorcli.evidence.files import Source, read_text
from authorcli.evidence.limits import MAX_SETTINGS_BYTES
from authorcli.methods.delta import PAPER as DELTA_PAPER
from authorcli.methods.impostors import IMPOSTORS_PAPER
from authorcli.methods.isg.settings import PAPER as ISG_PAPER
from authorcli.methods.lambdag.scorer import LAMBDAG_PAPER
from authorcli.methods.settings import TRAINING_PAPER, AttributorSettings, VerifierSettings
from authorcli.methods.syntax_cnn.settings import PAPER as SYNTAX_CNN_PAPER
from authorcli.runtime.choices import Preset
from authorcli.runtime.schema import Schema

Rate = Annotated[float, Field(gt=0, lt=1)]
Config: TypeAlias = Source | Mapping[str, Any] | None


class VerdictRules(Schema):
    min_probability: Rate = 0.9
    max_outsider_rate: Rate = 0.05
    max_insider_rate: Rate = 0.05
    min_p_none: Rate = 0.75
    """The verdict `none` also needs a poor match to be likelier of an outsider than a candidate."""
    min_words: PositiveInt = 25
    min_likelihood_ratio: Annotated[float, Field(gt=1)] = 10.0


class Changes(dict[str, Any]):
    """The contents of a settings file. They are read once, since the file may be a pipe."""

    name: str


class Settings(VerifierSettings, AttributorSettings):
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
        if (changes := read_config(config)) is None:
            return self
        name = changes.name if isinstance(changes, Changes) else "The settings"
        try:
            updated = self.model_validate(_merged(self, changes, name, ""))
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(map(str, first["loc"]))
            reason = first["msg"].removeprefix("Value error, ")
            raise AuthorcliError(f"{name}: '{key}' is not valid ({reason}); correct it.") from error
        for key in changes:
            try:
                getattr(updated, key).check()
            except AuthorcliError as error:
                raise AuthorcliError(f"{name}: '{key}' is not valid. {error}") from error
        return updated


_PAPER = {
    "training": TRAINING_PAPER,
    "syntax_cnn": SYNTAX_CNN_PAPER,
    "delta": DELTA_PAPER,
    "isg": ISG_PAPER,
    "lambdag": LAMBDAG_PAPER,
    "impostors": IMPOSTORS_PAPER,
}


def read_config(config: Config) -> Mapping[str, Any] | None:
    if config is None or isinstance(config, Mapping):
        return config
    name = os.fspath(config)
    try:
        values = yaml.safe_load(read_text(name, MAX_SETTINGS_BYTES)) or {}
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).split())
        raise AuthorcliError(f"{name} is not valid YAML ({cause}); correct it.") from error
    if not isinstance(values, Mapping):
        sections = ", ".join(Settings.model_fields)
        raise AuthorcliError(f"{name}: the file must hold keys; choose from {sections}.")
    changes = Changes(values)
    changes.name = name
    return changes


def _merged(current: BaseModel, changes: object, name: str, prefix: str) -> dict[str, Any]:
    values = dict(current)
    if not isinstance(changes, Mapping):
        raise AuthorcliError(
            f"{name}: '{prefix[:-1]}' must hold keys; choose from {', '.join(values)}."
        )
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
