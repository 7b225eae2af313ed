"""The circles of writers: their families, their terms, and a parsed sample of each."""

import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from authorcli.evidence.corpus import read_labelled
from authorcli.evidence.documents import Document, count_words
from authorcli.evidence.formulas import Formulas
from authorcli.evidence.gathering import gathered
from authorcli.inference.verification.reference import WriterTexts
from authorcli.project.context import Context
from authorcli.runtime.arrays import Ints
from authorcli.style.profiles import WINDOW_WORDS, window_edges
from authorcli.syntax.parse import Parse
from recipes.data import DATA, PROJECT

FAMILIES = {
    "lists and news": (
        "en_list_cf", "en_list_cypherpunks", "en_list_rdevel", "en_list_rmixed", "en_list_twisted",
        "en_news_debate", "en_news_hobby", "en_news_tech",
    ),
    "chat": (
        "en_chat_freecodecamp", "en_irc_perl6", "en_irc_ubuntu", "en_irc_whatwg", "en_sms_nus",
    ),
    "Q&A": ("en_se_beer", "en_se_bicycles_meta", "en_se_history_meta", "en_se_quantum"),
    "reviews": ("en_reviews_music",),
    "blogs": ("en_blog_18f", "en_blog_artsy"),
    "proposals": ("en_bips", "en_peps"),
    "speeches": ("en_hansard", "en_house", "en_senate"),
    "sermons": ("en_sermons",),
    "books": ("en_pg_crossgenre", "en_pg_fiction", "en_pg_nonfiction"),
    "court": ("en_scotus",),
    "plays": ("en_plays",),
    "foreign speeches": (
        "de_bundestag", "el_parliament", "es_congreso", "fr_assemblee", "nl_belgian_chamber",
        "nl_tweede_kamer", "pl_sejm", "pt_assembleia",
    ),
    "foreign books": (
        "de_eltec", "de_plays", "el_gutenberg", "es_conha19", "es_eltec", "fr_eltec", "it_eltec",
        "la_latin_library", "nl_plays", "pl_novels",
    ),
    "foreign blogs": ("es_muchocine", "nl_fronteers"),
}  # fmt: skip
FAMILY_OF = {name: family for family, names in FAMILIES.items() for name in names}
NON_COMMERCIAL = ("en_scotus", "en_plays")
"""These only validate. Nothing that is shipped may be fitted on them."""
TRAINING_CIRCLES = [name for name in FAMILY_OF if name not in NON_COMMERCIAL]

_MOST_WRITERS = 40
_AMPLE_WORDS = 6500
_ATTEMPTS = 20


class Pair(NamedTuple):
    """A writer's known and questioned windows, which share no work."""

    writer: int
    known: Ints
    questioned: Ints


@dataclass(frozen=True, eq=False)
class Circle:
    name: str
    writers: list[WriterTexts]

    @classmethod
    def read(cls, name: str, has_syntax: bool = True) -> Self:
        context, texts = Context(PROJECT, jobs=1), _sampled_texts(name)
        parses = context.parser(
            context.pipeline_if_any(name[:2]) if has_syntax else None
        ).parse_all(texts)
        works: dict[str | None, dict[str | None, list[Parse]]] = defaultdict(dict)
        for text, parse in zip(texts, parses, strict=True):
            works[text.author].setdefault(text.work, []).append(parse)
        # In order of their names, fiction precedes non-fiction, and one day the next.
        ordered = ([own[work] for work in sorted(own, key=str)] for own in works.values())
        return cls(name, list(map(WriterTexts.of, ordered)))

    @property
    def language(self) -> str:
        return self.name[:2]

    def windows_in(self, words: int) -> int:
        """Windows count punctuation marks too, so a circle has its own number of words in one."""
        return max(round(words * self._tokens_per_word / WINDOW_WORDS), 1)

    def pair(self, writer: int, sizes: tuple[int, int], lot: np.random.Generator) -> Pair | None:
        works = self._works[writer]
        for _ in range(_ATTEMPTS * (len(works) >= sum(sizes))):
            questioned = lot.integers(len(works) - sizes[1] + 1) + np.arange(sizes[1])
            first, last = works[questioned[0], 0], works[questioned[-1], 1]
            rest = np.flatnonzero((works[:, 1] < first) | (works[:, 0] > last))
            if len(rest) >= sizes[0]:
                start = lot.integers(len(rest) - sizes[0] + 1)
                return Pair(writer, rest[start : start + sizes[0]], questioned)
        return None

    @cached_property
    def _tokens_per_word(self) -> float:
        parses = [each.parse for each in self.writers]
        return sum(map(len, parses)) / sum(count_words(each.text) for each in parses)

    @cached_property
    def _works(self) -> list[Ints]:
        """For each writer, as [window, 2]: the works that the window starts and ends in."""
        edges = (window_edges(len(each.parse)) for each in self.writers)
        return [
            writer.work_ends.searchsorted(np.stack([own[:-1], own[1:] - 1], axis=1), "right")
            for writer, own in zip(self.writers, edges, strict=True)
        ]


def _sampled_texts(name: str) -> list[Document]:
    """The texts of the circle's longest writers, without the blocks that they repeat."""
    by_author = defaultdict(list)
    for each in read_labelled(DATA / "circles" / f"{name}.jsonl.gz").documents:
        by_author[each.author].append(each)
    authors = sorted(by_author, key=str)
    random.Random(0).shuffle(authors)
    authors.sort(key=lambda a: -min(sum(each.word_count for each in by_author[a]), _AMPLE_WORDS))
    texts = [each for author in authors[:_MOST_WRITERS] for each in by_author[author]]
    return gathered(Formulas.of(texts).removed_from_all(texts))
