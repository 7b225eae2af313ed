"""What the built-in constituency parser reads: words, tags and the dependency tree's shape.

It reads no hidden vectors, so it can follow any of spaCy's English pipelines, or a stored parse.
"""

import numpy as np

from authorcli.arrays import Hashes
from authorcli.hashing import combine, hash_strings
from authorcli.syntax.parse import NO_HEAD, Parse, common_prefix

_FARTHEST_HEAD = 8
_MOST_EDGES = 6


def token_features(parse: Parse) -> Hashes:
    """A row of hashed features per word; the first is the word itself."""
    count = len(parse)
    # Index -1 stands for "no word" in the arrays below.
    tags, relations = hash_strings([*parse.tags, ""]), hash_strings([*parse.relations, ""])
    opened, closed, joint = [NO_HEAD] * count, [NO_HEAD] * count, [NO_HEAD] * count
    openings, closings = [0] * count, [0] * count
    for sentence in parse.sentences():
        ancestries = [(), *parse.ancestries(sentence), ()]
        shared = list(map(common_prefix, ancestries, ancestries[1:]))
        for place, word in enumerate(sentence):
            ancestry, before, after = ancestries[place + 1], shared[place], shared[place + 1]
            openings[word], closings[word] = len(ancestry) - before, len(ancestry) - after
            if openings[word]:
                opened[word] = ancestry[before]
            if closings[word]:
                closed[word] = ancestry[after]
            if after:
                joint[word] = ancestry[after - 1]

    lower = [word.lower() for word in parse.words]
    distance = np.where(parse.heads == NO_HEAD, 0, parse.heads - np.arange(count))
    columns = [
        hash_strings(lower),
        hash_strings([word[-3:] for word in lower]),
        np.array([word[0].isupper() + word.isupper() for word in parse.words]),
        tags[:-1],
        relations[:-1],
        tags[parse.heads],
        relations[parse.heads],
        distance.clip(-_FARTHEST_HEAD, _FARTHEST_HEAD) + _FARTHEST_HEAD,
        *(labels[words] for words in (opened, closed, joint) for labels in (tags, relations)),
        np.minimum(openings, _MOST_EDGES),
        np.minimum(closings, _MOST_EDGES),
    ]
    values = np.stack([column.astype(np.uint64) for column in columns], axis=1)
    return combine(np.arange(1, len(columns) + 1, dtype=np.uint64), values)
