"""Candidates' names inside texts. Anyone can sign a name, so it is no evidence of style."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from authorcli.arrays import Flags
from authorcli.syntax.parse import Parse

_PART = re.compile(r"[^\W\d_]{3,}")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_FUNCTION_TAGS = ("ADP", "AUX", "CCONJ", "DET", "PRON", "SCONJ")  # "Will you?" names nobody.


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
