"""Delta's settings: our defaults, and Burrows's."""

from typing import Literal

from pydantic import PositiveInt

from authorcli.schema import Schema


class DeltaSettings(Schema):
    distance: Literal["cosine", "burrows"] = "cosine"
    most_frequent_words: PositiveInt = 1000


PAPER = {"distance": "burrows", "most_frequent_words": 150}
