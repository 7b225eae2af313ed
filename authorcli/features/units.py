"""A text as a sequence of hashed characters or words."""

import unicodedata
from functools import cache

import numpy as np

from authorcli.arrays import Flags, Hashes
from authorcli.hashing import code_points, hash_strings, ngrams
from authorcli.syntax.parse import Parse

TOPIC_TAGS = frozenset({"ADJ", "NOUN", "NUM", "PROPN", "SYM", "VERB", "X"})


def character_ngrams(parse: Parse, order: int) -> Hashes:
    """One n-gram around each character. Paragraph breaks, which depend on the file, are spaces."""
    padded = " " * (order // 2) + parse.text.replace("\n", " ") + " " * ((order - 1) // 2)
    return ngrams(code_points(padded), order)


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


def words(parse: Parse) -> Hashes:
    return hash_strings(parse.words)


def spelled_words(parse: Parse) -> Hashes:
    """Words in lower case, without punctuation and numbers."""
    return hash_strings(
        [word.lower() for word in parse.words if word[-1].isalpha() or word[0].isalpha()]
    )


def is_topic_word(universal_tag: str) -> bool:
    return universal_tag in TOPIC_TAGS


def masked_forms(parse: Parse) -> list[str]:
    """Function words, adverbs and punctuation as written; every other word as its tag."""
    columns = zip(parse.words, parse.universal_tags, parse.tags, strict=True)
    return [" " + tag if kind in TOPIC_TAGS else word for word, kind, tag in columns]


def masked_words(parse: Parse) -> Hashes:
    return hash_strings(masked_forms(parse))


def topic_words(parse: Parse) -> list[str]:
    columns = zip(parse.lemmas, parse.universal_tags, strict=True)
    return [lemma.lower() for lemma, kind in columns if kind in ("NOUN", "PROPN")]
