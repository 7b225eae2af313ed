"""POSNoise (Halvani and Graner, 2021): topic words give way to their parts of speech."""

import re
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from authorcli.features.units import TOPIC_TAGS
from authorcli.syntax.parse import Parse

_LISTS = {"en": "POSNoise_PatternList_En_v2.1.txt", "de": "POSNoise_PatternList_De_v3.0.txt"}
_LISTED_TAGS = frozenset({"ADV", "AUX"})
"""Masked only in a language whose list says which of them are function words."""
_TOKEN = re.compile(r"n't|'\w+|can(?=not)|\w+?(?=n't)|\w+|\S")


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
