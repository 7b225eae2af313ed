"""The attributors' settings."""

from pydantic import Field, PositiveInt

from authorcli.attribution.delta.settings import DeltaSettings
from authorcli.attribution.linear.settings import LinearSettings
from authorcli.attribution.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.schema import Schema


class TrainingSettings(Schema):
    piece_words: int = Field(default=1500, ge=50)
    """Longer texts are cut into equal pieces, and scored by the pieces' mean."""
    random_folds: bool = False
    ensemble_epochs: PositiveInt = 10
    """Caps `syntax_cnn.max_epochs` when the network is one member of several."""


class AttributorSettings(Schema):
    training: TrainingSettings = TrainingSettings()
    syntax_cnn: SyntaxCnnSettings = SyntaxCnnSettings()
    linear: LinearSettings = LinearSettings()
    delta: DeltaSettings = DeltaSettings()


TRAINING_PAPER = {"piece_words": 10_000, "random_folds": True}
