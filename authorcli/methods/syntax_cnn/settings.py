"""The Syntax-CNN's settings: our defaults, and the paper's (its section 5.1.3)."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt

from authorcli.errors import AuthorcliError
from authorcli.runtime.schema import Schema


class TowerSettings(Schema):
    enabled: bool = True
    dimension: PositiveInt
    widths: Annotated[tuple[PositiveInt, ...], Field(min_length=1)]
    maps: PositiveInt
    """Filters per width."""


class SyntaxCnnSettings(Schema):
    characters: TowerSettings = TowerSettings(dimension=48, widths=(1, 3), maps=256)
    syntax: TowerSettings = TowerSettings(dimension=60, widths=(3, 4, 5), maps=32)
    words: TowerSettings = TowerSettings(dimension=64, widths=(1, 2), maps=256)
    masked: TowerSettings = TowerSettings(dimension=32, widths=(1, 2, 3), maps=128)
    character_order: PositiveInt = 3
    position_vectors: bool = True
    shortcut_gain: Annotated[float, Field(ge=0)] = 4.0
    """The strength of the linear path around the towers. Zero removes it."""
    crop_words: PositiveInt | None = 80
    """Train on random crops, and score a text by the mean over its crops. `None` is whole texts."""
    balanced: bool = True
    """Draw every author equally often, however much text each has."""
    optimiser: Literal["adam", "adagrad"] = "adam"
    learning_rate: PositiveFloat = 4e-3
    batch_size: PositiveInt = 64
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.25
    contrastive_weight: Annotated[float, Field(ge=0)] = 0.5
    weight_averaging: bool = True
    max_epochs: PositiveInt = 30
    max_epoch_steps: PositiveInt | None = 400
    """Ends an epoch early in a large corpus. With `max_epochs`, this bounds the training time."""
    patience: PositiveInt = 3
    """Stop after this many epochs without `min_improvement` in the validation loss."""
    min_improvement: Annotated[float, Field(ge=0)] = 0.005
    tempered_loss: bool = True
    """Judge the validation loss at its best softmax temperature."""
    final_pass: bool = True
    """In an even corpus, train a little longer after stopping, validation texts included."""
    cross_fitting_steps: Annotated[int, Field(ge=0)] = 1600
    """In an uneven corpus, train a network for each fold while the total steps stay under this."""

    @property
    def towers(self) -> dict[str, TowerSettings]:
        named = {name: each for name, each in self if isinstance(each, TowerSettings)}
        return {name: tower for name, tower in named.items() if tower.enabled}

    def with_towers(self, **enabled: bool) -> Self:
        changed = {
            name: getattr(self, name).model_copy(update={"enabled": on})
            for name, on in enabled.items()
        }
        return self.model_copy(update=changed)

    def check(self) -> None:
        if not self.towers:
            raise AuthorcliError("At least one tower must be enabled; correct it.")


PAPER: dict[str, Any] = {
    "characters": {"dimension": 300, "widths": (3, 4, 5), "maps": 500},
    "syntax": {"dimension": 60, "widths": (3, 4, 5), "maps": 50},
    "words": {"enabled": False},
    "masked": {"enabled": False},
    "character_order": 3,
    "shortcut_gain": 0.0,
    "crop_words": None,
    "balanced": False,
    "optimiser": "adagrad",
    "learning_rate": 1e-4,
    "batch_size": 32,
    "dropout": 0.25,
    "contrastive_weight": 0.0,
    "weight_averaging": False,
    "max_epochs": 300,
    "max_epoch_steps": None,
    "patience": 1,
    "min_improvement": 0.0,
    "tempered_loss": False,
    "final_pass": False,
    "cross_fitting_steps": 0,
}
