"""The linear views' settings."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, field_validator

from authorcli.features.views import VIEWS
from authorcli.schema import Schema

MATCH_VIEWS = ("masked", "masked_dependencies", "constituents")
"""The views that tell candidates from outsiders. On the others, an outsider who shares a
candidate's subject or typesetter matches too well, and a candidate who changes either too badly."""


class LinearSettings(Schema):
    views: Annotated[tuple[str, ...], Field(min_length=1)] = tuple(VIEWS)
    max_features: PositiveInt = 100_000
    """Per view."""
    penalty: PositiveFloat = 0.03
    short_text_penalty: NonNegativeFloat = 15.0
    """Added to `penalty`, divided by a training text's length."""

    @field_validator("views")
    @classmethod
    def _known_views(cls, views: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [view for view in views if view not in VIEWS]:
            raise ValueError(f"'{unknown[0]}' is not one of {', '.join(VIEWS)}")
        if "masked" not in views:
            raise ValueError("telling outsiders apart needs the masked view")
        return tuple(dict.fromkeys(views))
