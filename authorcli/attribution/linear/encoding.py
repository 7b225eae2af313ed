"""From a parse to each view's n-gram ids and counts."""

from dataclasses import dataclass
from typing import Any, Self

from authorcli.arrays import Array
from authorcli.features.views import VIEWS
from authorcli.hashing import Vocabulary
from authorcli.syntax.parse import Parse


@dataclass(frozen=True)
class ViewEncoder:
    vocabularies: dict[str, Vocabulary]

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        return cls({name: Vocabulary.loads(each) for name, each in state.items()})

    def state(self) -> dict[str, Any]:
        return {name: each.dumps() for name, each in self.vocabularies.items()}

    def inputs(self, parse: Parse) -> dict[str, Array]:
        inputs: dict[str, Array] = {}
        for name, vocabulary in self.vocabularies.items():
            hashes, counts = VIEWS[name].bag(parse)
            inputs |= {f"{name}_ids": vocabulary.ids(hashes), f"{name}_counts": counts}
        return inputs
