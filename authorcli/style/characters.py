"""Runs of characters."""

from authorcli.runtime.arrays import Hashes
from authorcli.runtime.hashing import code_points, hash_strings, ngrams
from authorcli.style.representation import ProfileShape, Representation, together
from authorcli.syntax.parse import Parse


def characters(parse: Parse) -> Hashes:
    return together(*(character_ngrams(parse, order) for order in (1, 2, 3, 4)))


def space_free_4grams(parse: Parse) -> Hashes:
    """Runs of four characters inside a word, and shorter words whole."""
    return hash_strings(
        [word[at : at + 4] for word in parse.text.split() for at in range(max(len(word) - 3, 1))]
    )


def character_ngrams(parse: Parse, order: int) -> Hashes:
    """One n-gram around each character. Paragraph breaks, which depend on the file, are spaces."""
    padded = " " * (order // 2) + parse.text.replace("\n", " ") + " " * ((order - 1) // 2)
    return ngrams(code_points(padded), order)


CHARACTERS = Representation(characters, shape=ProfileShape(1 << 15, 0))
SPACE_FREE_4GRAMS = Representation(space_free_4grams, shape=ProfileShape(1 << 16, 1))
