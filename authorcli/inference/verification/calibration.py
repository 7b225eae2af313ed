"""What `calibrate` keeps: a population's writers and a refinement, or the paper's threshold."""

from collections.abc import Mapping
from typing import NamedTuple

from authorcli.inference.verification.fusion import FUSION, FusedMethods
from authorcli.inference.verification.lr_system import Refinement
from authorcli.inference.verification.reference import Reference
from authorcli.methods.settings import VerifierSettings
from authorcli.runtime.schema import Schema
from authorcli.syntax.parse import Parse


class Calibration(Schema):
    format: int = 2
    method: str
    method_version: str = "1"
    preset: str
    language: str
    settings: VerifierSettings
    pipeline: str
    normalisation: int = 2
    """How its texts were read. Files of format 1 do not say."""
    same_author_trials: int = 0
    different_author_trials: int = 0
    threshold: float | None = None
    """The ISG paper's mean training score."""
    refinement: Refinement | None = None

    @property
    def key(self) -> str:
        return calibration_key(self.method, self.preset, self.language)

    def holds_for(self, methods: FusedMethods, analysis: str) -> bool:
        if (self.pipeline, self.method_version) != (analysis, methods.version):
            return False
        if self.method == FUSION:
            return self.settings == methods.settings
        return bool(self.settings.section(self.method) == methods.settings.section(self.method))


class StoredCalibration(NamedTuple):
    id: str
    calibration: Calibration
    writers: Mapping[str, Parse] | Reference


def calibration_key(method: str, preset: str, language: str) -> str:
    return f"{method}-{preset}-{language}"
