"""The names that options choose between."""

from typing import Literal, TypeAlias

Preset: TypeAlias = Literal["default", "paper"]
Device: TypeAlias = Literal["auto", "cpu", "cuda"]
TreeParser: TypeAlias = Literal["builtin", "benepar", "dependencies"]
ParseFormat: TypeAlias = Literal["tree", "paths", "conllu", "graphml"]
