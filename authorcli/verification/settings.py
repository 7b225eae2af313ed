"""The verifiers' settings."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field, PositiveInt

from authorcli.schema import Schema
from authorcli.verification.isg.settings import IsgSettings

Member: TypeAlias = Literal[
    "isg", "lambdag", "impostors", "characters", "frequent_words", "punctuation", "masked",
    "dependencies",
]  # fmt: skip
MEMBERS: tuple[Member, ...] = get_args(Member)
Share = Annotated[float, Field(gt=0, lt=1)]


class LambdaGSettings(Schema):
    order: Annotated[int, Field(ge=1, le=20)] = 10
    discount: Share = 0.75
    samples: Annotated[int, Field(ge=1, le=1000)] = 30
    equal_in: Literal["words", "sentences"] = "words"
    """How each sample of the reference matches the known text's size."""
    per_token: bool = True


class ImpostorSettings(Schema):
    view: Literal["characters", "space_free_4grams"] = "characters"
    rounds: Annotated[int, Field(ge=1, le=10_000)] = 100
    per_round: PositiveInt = 10
    feature_share: Share = 0.5


class FusionSettings(Schema):
    members: Annotated[tuple[Member, ...], Field(min_length=1)] = MEMBERS


class VerifierSettings(Schema):
    """All that a score depends on. A calibration means nothing under other settings."""

    isg: IsgSettings = IsgSettings()
    lambdag: LambdaGSettings = LambdaGSettings()
    impostors: ImpostorSettings = ImpostorSettings()
    fusion: FusionSettings = FusionSettings()


LAMBDAG_PAPER = {"equal_in": "sentences", "per_token": False}
IMPOSTORS_PAPER = {"view": "space_free_4grams", "per_round": 25}
