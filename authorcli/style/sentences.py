"""A text as masked sentences, by POSNoise (Halvani and Graner, 2021), in one array of hashes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Self

import numpy as np

from authorcli.runtime.arrays import Hashes, Ints, counting
from authorcli.runtime.hashing import hash_string, hash_strings
from authorcli.style.masked import TOPIC_TAGS
from authorcli.syntax.parse import Parse

START, END = np.uint64(hash_string(" start")), np.uint64(hash_string(" end"))
_LISTS = {"en": "POSNoise_PatternList_En_v2.1.txt", "de": "POSNoise_PatternList_De_v3.0.txt"}
_LISTED_TAGS = frozenset({"ADV", "AUX"})
"""Masked only in a language whose list says which of them are function words."""
_TOKEN = re.compile(r"n't|'\w+|can(?=not)|\w+?(?=n't)|\w+|\S")


@dataclass(frozen=True, eq=False)
class Sentences:
    tokens: Hashes
    """Each sentence closes with `END`."""
    lengths: Ints

    @classmethod
    def of(cls, parse: Parse, starts: Ints, language: str) -> Self:
        ends = np.r_[starts[1:], len(parse)]
        tokens = np.insert(hash_strings(posnoise(parse, language)), ends, END)
        return cls(tokens, np.diff(ends, prepend=0) + 1)

    @classmethod
    def joined(cls, parts: Sequence["Sentences"]) -> Self:
        return cls(
            np.concatenate([each.tokens for each in parts]),
            np.concatenate([each.lengths for each in parts]),
        )

    def take(self, chosen: Ints) -> "Sentences":
        starts, lengths = np.cumsum(self.lengths) - self.lengths, self.lengths[chosen]
        return Sentences(
            self.tokens[np.repeat(starts[chosen], lengths) + counting(lengths)], lengths
        )

    def preceding(self, reach: int) -> Iterator[Hashes]:
        """The token before each token, then the one before that, and so on."""
        earlier, starts = self.tokens, np.cumsum(self.lengths) - self.lengths
        for _ in range(reach):
            earlier = np.concatenate([earlier[:1], earlier[:-1]])
            earlier[starts] = START
            yield earlier


def posnoise(parse: Parse, language: str) -> list[str]:
    """The words in lower case, each one masked unless it is part of a listed phrase."""
    words, phrases = [word.lower() for word in parse.words], _phrases(language)
    hidden = TOPIC_TAGS | _LISTED_TAGS if phrases else TOPIC_TAGS
    masked = []
    kept_until = 0
    for place, (word, tag) in enumerate(zip(words, parse.universal_tags, strict=True)):
        for phrase in phrases.get(word, ()):
            if place + len(phrase) > kept_until and words[place : place + len(phrase)] == phrase:
                kept_until = place + len(phrase)
        is_style = word[0] == "'" or (tag == "NUM" and word.isalpha())
        masked.append(tag if tag in hidden and place >= kept_until and not is_style else word)
    return masked


@cache
def _phrases(language: str) -> dict[str, list[list[str]]]:
    """By first word. The lists are read without importing their package, which loads torch."""
    by_first_word = defaultdict(list)
    if language in _LISTS:
        path = distribution("posnoise").locate_file(f"posnoise/pattern_list/{_LISTS[language]}")
        for line in Path(str(path)).read_text(encoding="utf-8").lower().splitlines():
            if phrase := _TOKEN.findall(line):
                by_first_word[phrase[0]].append(phrase)
    return dict(by_first_word)
