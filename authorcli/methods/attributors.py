"""What an attributor's entry point names, and the built-in ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

from authorcli import plugins
from authorcli.runtime.arrays import Floats, Ints
from authorcli.syntax.parse import Parse

State: TypeAlias = Mapping[str, Any]
"""Each value is a numpy array, or anything that JSON can hold."""


class Attributor(Protocol):
    def fit(self, texts: Sequence[Parse], authors: Ints, seed: int) -> State:
        """`authors` numbers each text's author from 0, and every number occurs."""

    def scores(self, state: State, text: Parse) -> Floats:
        """A finite score for each author, on any scale. Higher is likelier."""


@dataclass(frozen=True)
class AttributionMethod:
    """The members whose scores are fused: built-in ones, a classifier of its own, or both."""

    members: tuple[Literal["views", "syntax_cnn", "delta"], ...] = ()
    classifier: Attributor | None = None
    needs_trees: bool = False
    hides_topic: bool = False
    """These two describe the classifier."""
    has_paper_preset: bool = False
    version: str = "1"
    """A model is refused once this differs from the one that trained it."""


ENSEMBLE = AttributionMethod(("views", "syntax_cnn"))
SYNTAX_CNN = AttributionMethod(("syntax_cnn",), has_paper_preset=True)
LINEAR = AttributionMethod(("views",))
DELTA = AttributionMethod(("delta",), has_paper_preset=True)


def attribution_method(name: str) -> AttributionMethod:
    plugin = plugins.find("attributor", name)
    method = plugin.load()
    if not isinstance(method, AttributionMethod) or not (method.members or method.classifier):
        raise plugin.broken("it is not an AttributionMethod with members or a classifier")
    return method
