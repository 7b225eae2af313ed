"""The ISG's settings: our defaults, and the paper's."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from authorcli.runtime.schema import Schema

NodeIdentity: TypeAlias = Literal["lemma", "word", "masked"]
Level: TypeAlias = Literal["lemma", "tag", "label"]


class IsgSettings(Schema):
    topology: Literal["dependencies", "chain", "paper"] = "dependencies"
    """`paper` is a chain of words for Greek and dependencies for the other languages."""
    node: NodeIdentity = "masked"
    """What, beside the tag, two words must share to become one node."""
    edge_cost: Literal["weight", "hops"] = "hops"
    punctuation: bool = True
    levels: Annotated[tuple[Level, ...], Field(min_length=1)] = ("lemma", "tag", "label")
    path_order: Annotated[int, Field(ge=1, le=4)] = 2
    """The longest syntactic n-gram that is counted along a path."""
    softness: Annotated[float, Field(ge=0, lt=1)] = 0.3
    """The soft cosine's similarity between two elements of one family; 0 is the plain cosine."""


PAPER = {
    "topology": "paper",
    "node": "lemma",
    "edge_cost": "weight",
    "punctuation": False,
    "path_order": 1,
    "softness": 0,
}
