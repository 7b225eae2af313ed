"""From a parse to a classifier's scores, which the graph only passes on."""

import base64
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from authorcli import plugins
from authorcli.arrays import Floats, pack_arrays, unpack_arrays
from authorcli.attribution.methods import State, attribution_method
from authorcli.errors import AuthorcliError
from authorcli.syntax.parse import Parse

SCORES = "classifier_scores"


@dataclass(frozen=True)
class ClassifierEncoder:
    """It holds the learned state as a model file does, so trials score exactly as the file will."""

    method: str
    version: str
    authors: int
    arrays: str
    values: str

    @classmethod
    def of(cls, method: str, authors: int, learned: State) -> Self:
        arrays = {name: each for name, each in learned.items() if isinstance(each, np.ndarray)}
        values = {name: each for name, each in learned.items() if name not in arrays}
        packed = base64.b64encode(pack_arrays(arrays)).decode()
        return cls(method, attribution_method(method).version, authors, packed, json.dumps(values))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        encoder = cls(**state)
        if (installed := attribution_method(encoder.method).version) != encoder.version:
            raise AuthorcliError(
                f"The model was trained with version {encoder.version} of '{encoder.method}', and "
                f"version {installed} is installed; install that one, or train again."
            )
        return encoder

    def state(self) -> dict[str, Any]:
        return asdict(self)

    def inputs(self, parse: Parse) -> dict[str, Floats]:
        plugin = plugins.find("attributor", self.method)
        with plugin.blamed():
            scores = np.asarray(plugin.load().classifier.scores(self._learned, parse), np.float32)
        if scores.shape != (self.authors,) or not np.isfinite(scores).all():
            raise plugin.broken("it did not give one finite score for each author")
        return {SCORES: scores}

    @cached_property
    def _learned(self) -> State:
        return {**(unpack_arrays(base64.b64decode(self.arrays)) or {}), **json.loads(self.values)}
