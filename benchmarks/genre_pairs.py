"""Known and questioned texts of one genre, from different documents, paired for verification."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from authorcli.evidence.documents import Document
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import Parser
from recipes.genres import genre_texts
from recipes.unseen_genres import topic_similarities

_TITLE_PAGE_TOKENS = 1500
_LONG_WORK_CHARACTERS = 50_000
_QUESTIONED_PER_AUTHOR, _RIVALS = 2, 4


class Pair(NamedTuple):
    known: Parse
    unknown: Parse
    same: bool
    is_same_topic: bool = False


@dataclass(frozen=True)
class Authors:
    """Each author's documents for the known side, and others for the questioned side."""

    known: dict[str, list[Document]]
    questioned: dict[str, list[Document]]

    @classmethod
    def of(cls, genre: str, in_training: bool) -> Self:
        """`in_training` divides the training split, for choosing settings."""
        train = _by_author(genre_texts(genre))
        if in_training:
            return cls(train, {}).halved()
        return cls(train, _by_author(genre_texts(genre, "test")))

    def halved(self) -> Self:
        """For long questioned texts, which some test splits cannot supply."""
        pooled = {name: own + self.questioned.get(name, []) for name, own in self.known.items()}
        return type(self)(
            {name: own[: (len(own) + 1) // 2] for name, own in pooled.items()},
            {name: own[(len(own) + 1) // 2 :] for name, own in pooled.items()},
        )

    def pairs(self, names: Sequence[str], words: tuple[int, int], parser: Parser) -> list[Pair]:
        """Each questioned text meets its author, four others, and the one nearest in subject."""
        known = {
            name: texts[0]
            for name in names
            if (texts := _texts(self.known[name], words[0], 1, parser))
        }
        questioned = [
            (number, text)
            for number, name in enumerate(known)
            for text in _texts(
                self.questioned.get(name, []), words[1], _QUESTIONED_PER_AUTHOR, parser
            )
        ]
        if len(known) <= _RIVALS or not questioned:
            return []
        texts, random, pairs = list(known.values()), np.random.default_rng(0), []
        alike = topic_similarities([text for _, text in questioned], texts)
        for (own, text), near in zip(questioned, alike, strict=True):
            others = [each for each in np.argsort(-near).tolist() if each != own]
            pairs += [Pair(texts[own], text, True), Pair(texts[others[0]], text, False, True)]
            pairs += [
                Pair(texts[each], text, False) for each in random.choice(others, _RIVALS, False)
            ]
        return sorted(pairs, key=lambda each: each.known.text)


def _by_author(documents: list[Document]) -> dict[str, list[Document]]:
    grouped = defaultdict(list)
    for each in documents:
        grouped[each.author or ""].append(each)
    return dict(sorted(grouped.items()))


def _texts(documents: list[Document], words: int, count: int, parser: Parser) -> list[Parse]:
    """Up to `count` consecutive texts of exactly `words` words, counted at white space."""
    parts: list[Parse] = []
    # Long works share the sample between them, as a case with several of them would.
    share = count * words // max(len(documents), 1) + 1
    for each in documents:
        if sum(len(part.text.split()) for part in parts) > count * words:
            break
        (parse,) = parser([each.text])
        if len(each.text) > _LONG_WORK_CHARACTERS:
            parse = next(_stretches(parse.excerpt(_TITLE_PAGE_TOKENS, len(parse)), share))
        parts.append(parse)
    return list(_stretches(join(parts), words))[:count] if parts else []


def _stretches(parse: Parse, words: int) -> Iterator[Parse]:
    is_start = [at == 0 or parse.text[at - 1].isspace() for at in parse.offsets.tolist()]
    numbers = list(accumulate(is_start))
    for first in range(1, numbers[-1] - words + 2, words):
        yield parse.excerpt(*np.searchsorted(numbers, [first, first + words]).tolist())
