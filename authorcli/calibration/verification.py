"""What `verify` needs to know of a population: a threshold, or a likelihood-ratio curve."""

from importlib.resources import files

import yaml

from authorcli.calibration.likelihood_ratio import RatioCurve
from authorcli.schema import Schema
from authorcli.verification.isg.settings import IsgSettings


class Calibration(Schema):
    method: str
    preset: str
    language: str
    isg: IsgSettings
    pipeline: str
    same_author_problems: int
    different_author_problems: int
    threshold: float | None
    """The paper's mean training score or, with a curve, the score at which the ratio is 1."""
    curve: RatioCurve | None

    @property
    def key(self) -> str:
        return calibration_key(self.method, self.preset, self.language)


def calibration_key(method: str, preset: str, language: str) -> str:
    return f"{method}-{preset}-{language}"


def shipped_calibration(key: str) -> Calibration | None:
    stored = yaml.safe_load((files("authorcli.models") / "isg-calibrations.yaml").read_bytes())
    return Calibration.model_validate(stored[key]) if key in stored else None
