"""Words with the topic hidden: each content word is replaced by its part of speech."""

from authorcli.runtime.arrays import Hashes
from authorcli.runtime.hashing import hash_strings
from authorcli.style.representation import Representation, runs_of, together
from authorcli.syntax.parse import Parse

TOPIC_TAGS = frozenset({"ADJ", "NOUN", "NUM", "PROPN", "SYM", "VERB", "X"})


def masked(parse: Parse) -> Hashes:
    return together(*runs_of(masked_words(parse), (1, 2, 3)))


def is_topic_word(universal_tag: str) -> bool:
    return universal_tag in TOPIC_TAGS


def masked_forms(parse: Parse) -> list[str]:
    """Function words, adverbs and punctuation as written; every other word as its tag."""
    columns = zip(parse.words, parse.universal_tags, parse.tags, strict=True)
    return [" " + tag if kind in TOPIC_TAGS else word for word, kind, tag in columns]


def masked_words(parse: Parse) -> Hashes:
    return hash_strings(masked_forms(parse))


MASKED = Representation(masked, hides_topic=True)
