"""A text on its way from a file to analysis, with a tally of what was taken out."""

from dataclasses import dataclass, replace
from typing import Self

from authorcli.records import Removal


@dataclass(frozen=True)
class Extract:
    text: str
    removed: tuple[Removal, ...] = ()

    def noting(self, kind: str, gone: str) -> Self:
        words = len(gone.split())
        return replace(self, removed=(*self.removed, Removal(kind, words))) if words else self

    def cut_to(self, kept: str, kind: str) -> Self:
        if len(kept) == len(self.text):
            return self
        words = len(self.text.split()) - len(kept.split())
        return replace(
            self, text=kept, removed=(*self.removed, *[Removal(kind, words)] * (words > 0))
        )
