"""Punctuation, capitals and digits, with the letters between them hidden."""

import unicodedata
from functools import cache

import numpy as np

from authorcli.runtime.arrays import Flags, Hashes
from authorcli.runtime.hashing import code_points
from authorcli.style.representation import ProfileShape, Representation, runs_of, together
from authorcli.syntax.parse import Parse


def punctuation(parse: Parse) -> Hashes:
    return together(*runs_of(shapes(parse), (2, 3, 4, 6, 8)))


def shapes(parse: Parse) -> Hashes:
    """Punctuation as written; a capital as A, a digit as 0, and a run of other letters as a."""
    codes = code_points(parse.text.translate({ord(each): _shape(each) for each in set(parse.text)}))
    is_letter = codes == ord("a")
    repeats: Flags = is_letter & np.append(False, is_letter[:-1])
    return codes[~repeats]


@cache
def _shape(character: str) -> str:
    kind = unicodedata.category(character)
    if kind[0] in "LM":
        return "A" if kind == "Lu" else "a"
    return "0" if kind == "Nd" else " " if character == "\n" else character


PUNCTUATION = Representation(punctuation, hides_topic=True, shape=ProfileShape(1 << 13, 0.5))
