"""The words that count in a comparison: none that a side repeats, and none that both sides hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from authorcli.runtime.hashing import distinct, find
from authorcli.style.checks.set_aside import covered, found_in, passages, without_repeats
from authorcli.syntax.parse import Parse, join

_COPY = 0.8


class Case(NamedTuple):
    known: Parse | None
    unknown: Parse | None
    shared: list[Parse]
    """The unknown's passages that are also in the known texts."""
    holders: list[Parse]
    """The known texts that hold them."""


class KnownTexts:
    def __init__(self, parses: Sequence[Parse]) -> None:
        # What the files are called must not change the result.
        self._texts = sorted(parses, key=lambda each: each.text)
        self._passages = distinct(np.concatenate(list(map(passages, parses))))
        self._whole = _unrepeated(self._texts)

    def against(self, unknown: Parse) -> Case:
        """A known text that is a copy of the unknown is left out. Any other shared passage leaves
        both sides, since either may be quoting the other."""
        held = covered(unknown, find(self._passages, own := passages(unknown))[1])
        if not held.any():
            return Case(self._whole, _unrepeated([unknown]), [], [])
        known, holders, quoted = [], [], np.zeros(len(unknown), bool)
        for text in self._texts:
            theirs = found_in(text, own)
            holders += [text] * bool(theirs.any())
            ours = found_in(unknown, passages(text)) if theirs.any() else quoted
            if min(theirs.mean(), ours.mean()) < _COPY:
                known += text.without(theirs)
                quoted |= ours
        return Case(
            _unrepeated(known),
            _unrepeated(unknown.without(quoted)),
            unknown.without(~held),
            holders,
        )


def _unrepeated(parses: Sequence[Parse]) -> Parse | None:
    parts = [part for each in without_repeats(parses) for part in each] if parses else []
    return join(parts) if parts else None
