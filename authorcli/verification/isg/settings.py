"""The ISG's settings: our defaults, and the paper's."""

from typing import Annotated, Literal

from pydantic import Field

from authorcli.schema import Schema


class IsgSettings(Schema):
    topology: Literal["dependencies", "chain", "paper"] = "dependencies"
    """`paper` is a chain for Greek and dependencies for the other languages."""
    edge_cost: Literal["weight", "hops"] = "hops"
    punctuation: bool = True
    window_words: Annotated[int, Field(ge=20)] | None = 200
    """Compare graphs of equal stretches of text. `None` is the raw sum, which grows with length."""


PAPER = {"topology": "paper", "edge_cost": "weight", "punctuation": False, "window_words": None}
