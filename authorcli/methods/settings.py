"""The methods' settings, by the section of the file that holds them."""

from typing import Annotated, Any

from pydantic import Field, PositiveInt

from authorcli.methods.delta import DeltaSettings
from authorcli.methods.impostors import ImpostorSettings
from authorcli.methods.isg.settings import IsgSettings
from authorcli.methods.lambdag.scorer import LambdaGSettings
from authorcli.methods.linear.settings import LinearSettings
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.methods.verifiers import fusion_member
from authorcli.runtime.schema import Schema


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


class FusionSettings(Schema):
    members: Annotated[tuple[str, ...], Field(min_length=1)] = (
        "isg", "lambdag", "impostors", "characters", "frequent_words", "punctuation", "masked",
        "dependencies",
    )  # fmt: skip
    """Verifiers and representations, by name."""

    def check(self) -> None:
        for name in self.members:
            fusion_member(name)


class VerifierSettings(Schema):
    """All that a score depends on. A calibration means nothing under other settings."""

    isg: IsgSettings = IsgSettings()
    lambdag: LambdaGSettings = LambdaGSettings()
    impostors: ImpostorSettings = ImpostorSettings()
    fusion: FusionSettings = FusionSettings()

    def section(self, method: str) -> Any:
        """The settings under a method's name, if it has any."""
        return dict(self).get(method)
