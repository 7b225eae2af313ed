"""Words as they are written."""

from authorcli.runtime.arrays import Hashes
from authorcli.runtime.hashing import hash_lowered, hash_strings
from authorcli.style.representation import ProfileShape, Representation, runs_of, together
from authorcli.syntax.parse import Parse


def word_ngrams(parse: Parse) -> Hashes:
    return together(*runs_of(hash_strings(parse.words), (1, 2)))


def frequent_words(parse: Parse) -> Hashes:
    return hash_lowered(parse.words)


def spelled_words(parse: Parse) -> Hashes:
    """Words in lower case, without punctuation and numbers."""
    return hash_strings(
        [word.lower() for word in parse.words if word[-1].isalpha() or word[0].isalpha()]
    )


WORDS = Representation(word_ngrams)
FREQUENT_WORDS = Representation(
    frequent_words, most_frequent=4000, shape=ProfileShape(1 << 13, 0.5)
)
