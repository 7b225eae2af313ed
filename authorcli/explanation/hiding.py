"""Hiding words from a model while their places, tags and syntax stay."""

from dataclasses import replace

import numpy as np

from authorcli.arrays import Flags
from authorcli.features.units import is_topic_word
from authorcli.syntax.parse import Parse

_BLANK = "\ue000"  # A private-use character, which no vocabulary holds.


def hidden(parse: Parse, flags: Flags) -> Parse:
    words, lemmas, characters = list(parse.words), list(parse.lemmas), list(parse.text)
    for place in np.flatnonzero(flags).tolist():
        start = int(parse.offsets[place])
        words[place] = lemmas[place] = _BLANK * len(words[place])
        characters[start : start + len(words[place])] = words[place]
    return replace(parse, text="".join(characters), words=words, lemmas=lemmas)


def without_topic(parse: Parse) -> Parse:
    return hidden(parse, np.array(list(map(is_topic_word, parse.universal_tags))))
