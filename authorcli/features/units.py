"""A text as a sequence of hashed characters or words."""

from authorcli.arrays import Hashes
from authorcli.hashing import code_points, hash_strings, ngrams
from authorcli.syntax.parse import Parse

_TOPIC_TAGS = frozenset({"ADJ", "NOUN", "NUM", "PROPN", "SYM", "VERB", "X"})


def character_ngrams(parse: Parse, order: int) -> Hashes:
    """One n-gram around each character. Paragraph breaks, which depend on the file, are spaces."""
    padded = " " * (order // 2) + parse.text.replace("\n", " ") + " " * ((order - 1) // 2)
    return ngrams(code_points(padded), order)


def words(parse: Parse) -> Hashes:
    return hash_strings(parse.words)


def spelled_words(parse: Parse) -> Hashes:
    """Words in lower case, without punctuation and numbers."""
    return hash_strings(
        [word.lower() for word in parse.words if word[-1].isalpha() or word[0].isalpha()]
    )


def masked_words(parse: Parse) -> Hashes:
    """Function words, adverbs and punctuation as written; every other word as its tag."""
    columns = zip(parse.words, parse.universal_tags, parse.tags, strict=True)
    return hash_strings([f" {tag}" if kind in _TOPIC_TAGS else word for word, kind, tag in columns])
