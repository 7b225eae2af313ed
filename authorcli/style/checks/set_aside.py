"""Words that are not counted as style: passages that two texts share, and the candidates' names.

A shared passage shows copying, and anyone can sign a name.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from authorcli.errors import shortened, some_of
from authorcli.evidence.documents import Document
from authorcli.records import Notice
from authorcli.runtime.arrays import Array, Flags, Hashes, Ints
from authorcli.runtime.hashing import find, hash_lowered, ngrams, quarter_of
from authorcli.syntax.parse import Parse, join

PASSAGE_WORDS = 12
"""Writers' stock phrases are shorter than this, counting punctuation marks."""
# In a large corpus a few long stock phrases recur by chance. Together they show no copying.
_STOCK_PHRASES, _SMALL_SHARE = 12, 0.05
_PART = re.compile(r"[^\W\d_]{3,}")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_FUNCTION_TAGS = (
    "ADP",
    "AUX",
    "CCONJ",
    "DET",
    "PRON",
    "SCONJ",
)  # These names are also common words, as in "Will you?"


def passages(parse: Parse) -> Hashes:
    """The passage that starts at each word, whatever its case."""
    return ngrams(hash_lowered(parse.words), PASSAGE_WORDS)


def covered(parse: Parse, starts: Flags) -> Flags:
    """The words inside the passages that begin at `starts`."""
    if not starts.any():
        return np.zeros(len(parse), bool)
    return np.convolve(starts, np.ones(PASSAGE_WORDS, bool))


def found_in(parse: Parse, others: Hashes) -> Flags:
    return covered(parse, np.isin(passages(parse), others))


def without_repeats(parses: Sequence[Parse]) -> list[list[Parse]]:
    """What is left of each text when every passage counts only where it first occurs."""
    hashes = list(map(passages, parses))
    repeats = np.ones(sum(map(len, hashes)), bool)
    repeats[np.unique(np.concatenate(hashes), return_index=True)[1]] = False
    seen: set[str] = set()
    left = []
    for parse, starts in zip(
        parses, np.split(repeats, np.cumsum(list(map(len, hashes)))), strict=False
    ):
        left.append([] if parse.text in seen else parse.without(covered(parse, starts)))
        seen.add(parse.text)
    return left


def fingerprint(parse: Parse) -> Hashes:
    return quarter_of(passages(parse))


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


def name_words(authors: Sequence[str]) -> frozenset[str]:
    """The words of the labels, except any that all of three or more share, such as "author"."""
    labels = (_CAMEL_HUMP.sub(" ", each.partition("@")[0]).casefold() for each in authors)
    counts = Counter(word for label in labels for word in set(_PART.findall(label)))
    return frozenset(word for word, count in counts.items() if count < max(len(authors), 3))


def names_in(parse: Parse, names: frozenset[str]) -> Flags:
    found = np.zeros(len(parse), bool)
    if spelled := {
        each for each in set(parse.words) if each[0].isupper() and each.casefold() in names
    }:
        found[:] = [
            word in spelled and tag not in _FUNCTION_TAGS
            for word, tag in zip(parse.words, parse.universal_tags, strict=True)
        ]
    return found


def without_names(parse: Parse, names: frozenset[str]) -> Parse:
    """The parse is returned unchanged if it holds no name, or nothing but names."""
    found = names_in(parse, names)
    return join(parse.without(found)) if found.any() and not found.all() else parse


def name_notice(parse: Parse, names: frozenset[str]) -> tuple[Notice, ...]:
    found = sorted({parse.words[each] for each in names_in(parse, names).nonzero()[0]})
    message = (
        f"The text holds a candidate's name ({some_of(found)}), which is not counted as style."
    )
    return (Notice("candidate-name", message),) if found else ()


def overlap_notice(
    passages: Sequence[str], whole: str, files: Sequence[str], authors: Sequence[str] = ()
) -> tuple[Notice, ...]:
    if not passages:
        return ()
    share = sum(map(len, passages)) / len(whole)
    source = "the known texts" + f" of {some_of(list(dict.fromkeys(authors)))}" * bool(authors)
    source += f" ({some_of(files)})" * bool(files)
    message = (
        f"{max(share, 0.01):.0%} of the questioned text is also in {source}, and is not "
        f'counted as style: "{shortened(max(passages, key=len))}"'
    )
    return (Notice("overlap", message),)
