"""The linear views' settings."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from authorcli.errors import AuthorcliError
from authorcli.runtime.schema import Schema
from authorcli.style.representation import representation

MATCH_VIEWS = ("masked", "masked_dependencies", "constituents")
"""The views that tell candidates from outsiders. On the others, an outsider who shares a
candidate's subject or typesetter matches too well, and a candidate who changes either too badly."""


class LinearSettings(Schema):
    views: Annotated[tuple[str, ...], Field(min_length=1)] = (
        "characters", "words", "frequent_words", "punctuation", "masked", "dependencies",
        "masked_dependencies", "constituents",
    )  # fmt: skip
    max_features: PositiveInt = 100_000
    """Per view."""
    penalty: PositiveFloat = 0.03
    short_text_penalty: NonNegativeFloat = 15.0
    """Added to `penalty`, divided by a training text's length."""

    def check(self) -> None:
        for name in self.views:
            representation(name)
        if "masked" not in self.views:
            raise AuthorcliError("Telling outsiders apart needs the masked view; add it.")
