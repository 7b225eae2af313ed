"""The shipped circles of writers in one language, of which only aggregate statistics are kept."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from authorcli.inference.verification.fusion import COMMON_VIEW
from authorcli.inference.verification.measures import Measures
from authorcli.methods.lambdag.background import Background
from authorcli.methods.population import Population, weight_of
from authorcli.runtime.arrays import Floats, pack_arrays, ratio, unpack_arrays
from authorcli.runtime.schema import Schema
from authorcli.style.profiles import FeatureSpace
from authorcli.style.sentences import Sentences


class CircleCard(Schema):
    name: str
    writers: int
    separation: Measures
    """What `describe` measured on its writers."""


class CirclesCard(Schema):
    analysis: str
    """The pipeline and reading, without which the statistics mean nothing."""
    circles: tuple[CircleCard, ...]


@dataclass(frozen=True, eq=False)
class Circles:
    card: CirclesCard
    means: dict[str, Floats]
    """For each view, as [circle, feature]."""
    background: Background

    def typical_of(self, rates: Floats) -> tuple[int, ...]:
        """The nearest circles to a text's rates on the common view: as many as bring their mean
        nearer. That view hides the subject, so this goes by the kind of text."""
        weighted, text = self._weighted, rates * self._weight
        order = np.argsort(((weighted - text) ** 2).sum(axis=1))
        running = weighted[order].cumsum(axis=0) / np.arange(1, len(order) + 1)[:, None]
        return tuple(sorted(order[: ((running - text) ** 2).sum(axis=1).argmin() + 1].tolist()))

    def population(self, chosen: Collection[int], space: FeatureSpace) -> Population:
        means = [
            self.means[view][[*chosen]].mean(axis=0, dtype=np.float32) for view in space.columns
        ]
        return Population(space, np.concatenate(means), self._sentences)

    def separation(self, chosen: Collection[int]) -> Measures:
        own = [self.card.circles[each].separation for each in chosen]
        return {name: float(np.mean([each[name] for each in own])) for name in own[0]}

    def genre_gap(self, known: Floats, questioned: Floats) -> Measures:
        """How far apart two texts lie in the directions in which the circles differ."""
        if len(self._axes) < 2:
            return {}
        along = self._axes @ ((known - questioned) * self._weight)
        return {"genre_gap": float(np.sqrt(np.sqrt(np.mean(along**2))))}

    def pack(self) -> bytes:
        card = np.frombuffer(self.card.model_dump_json().encode(), np.uint8)
        means = {f"mean.{view}": each for view, each in self.means.items()}
        return pack_arrays({"card": card, **means, **self.background._asdict()}, compressed=True)

    @cached_property
    def _weight(self) -> Floats:
        return weight_of(self.means[COMMON_VIEW].mean(axis=0, dtype=np.float32))

    @cached_property
    def _weighted(self) -> Floats:
        return self.means[COMMON_VIEW] * self._weight

    @cached_property
    def _axes(self) -> Floats:
        centred = self._weighted - self._weighted.mean(axis=0)
        return ratio(centred, np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)

    @cached_property
    def _sentences(self) -> Sentences:
        return self.background.sentences()


def circles_file(language: str) -> str:
    return f"circles-{language}.npz"


@cache
def shipped_circles(language: str) -> Circles | None:
    path = files("authorcli.models") / circles_file(language)
    if not (arrays := path.is_file() and unpack_arrays(path.read_bytes())):
        return None
    return Circles(
        CirclesCard.model_validate_json(arrays["card"].tobytes()),
        {k.removeprefix("mean."): each for k, each in arrays.items() if k.startswith("mean.")},
        Background(*(arrays[each] for each in Background._fields)),
    )
