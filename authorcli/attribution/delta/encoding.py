"""From a parse to the rates of the most frequent words."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from authorcli.arrays import Floats
from authorcli.features import units
from authorcli.hashing import UNKNOWN, Vocabulary
from authorcli.syntax.parse import Parse

RATES = "delta_rates"


@dataclass(frozen=True)
class DeltaEncoder:
    vocabulary: Vocabulary

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls(Vocabulary.loads(state["vocabulary"]))

    def state(self) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary.dumps()}

    def inputs(self, parse: Parse) -> dict[str, Floats]:
        ids = self.vocabulary.ids(units.spelled_words(parse))
        counts = np.bincount(ids, minlength=len(self.vocabulary))[UNKNOWN + 1 :]
        return {RATES: (counts / max(len(ids), 1)).astype(np.float32)}
