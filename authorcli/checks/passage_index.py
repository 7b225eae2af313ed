"""Every passage of a model's known texts, for finding them again in a questioned text."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from authorcli.arrays import Array, Flags, Hashes, Ints
from authorcli.features.overlap import covered, passages
from authorcli.hashing import find
from authorcli.reading.documents import Document
from authorcli.records import Notice
from authorcli.syntax.parse import Parse
from authorcli.wording import overlap_notice

# In a large corpus a few long stock phrases recur by chance. Together they show no copying.
_STOCK_PHRASES, _SMALL_SHARE = 12, 0.05


class PassageIndex(NamedTuple):
    hashes: Hashes
    holders: Ints
    """For each passage, its text's place in `writers` and `files`."""
    writers: Array
    files: Array

    @classmethod
    def of(cls, documents: Sequence[Document], parses: Sequence[Parse]) -> Self:
        each_text = list(map(passages, parses))
        hashes = np.concatenate(each_text)
        order = np.argsort(hashes)
        holders = np.repeat(np.arange(len(parses), dtype=np.int32), list(map(len, each_text)))
        writers, files = zip(*((each.author or "", each.id) for each in documents), strict=True)
        return cls(hashes[order], holders[order], np.array(writers), np.array(files))

    def find(self, parse: Parse) -> tuple[Flags, tuple[Notice, ...]]:
        """The words that are in known passages, and a warning that says whose those are."""
        places, found = find(self.hashes, passages(parse))
        held = covered(parse, found)
        if found.sum() < _STOCK_PHRASES and held.mean() < _SMALL_SHARE:
            return np.zeros_like(held), ()
        holders, counts = np.unique(self.holders[places[found]], return_counts=True)
        holders = holders[np.argsort(-counts, kind="stable")]
        shared = [each.text for each in parse.without(~held)]
        files = self.files[holders].tolist() if len(self.files) else []
        return held, overlap_notice(shared, parse.text, files, self.writers[holders].tolist())
