"""The reasons for an attribution, from the model that gave it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from authorcli.evidence.documents import Document
from authorcli.inference.attribution.fusion import at_length
from authorcli.inference.attribution.system import Model
from authorcli.inference.explanation.habits import find_habits, rates_in, without_topic
from authorcli.inference.explanation.passages import passages_of, text_of
from authorcli.inference.explanation.text_map import map_of
from authorcli.records import Attribution, Explanation, MatchAmongTrials, Passage
from authorcli.runtime.arrays import Floats
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import Parser

EXPLAINED_WORDS = 4000
"""A longer text is explained by its beginning."""
_CHARACTERS_PER_AUTHOR = 300_000
_MAPPED_AUTHORS = 5


class AttributionExplainer:
    def __init__(
        self, model: Model, parser: Parser, known: Iterable[Document], reference: Sequence[Parse]
    ) -> None:
        self._model, self._reference = model, reference
        texts: dict[str | None, list[str]] = defaultdict(list)
        sizes: dict[str | None, int] = defaultdict(int)
        for each in known:
            if sizes[each.author] < _CHARACTERS_PER_AUTHOR:
                texts[each.author].append(each.text)
                sizes[each.author] += len(each.text)
        self._known = cache(lambda author: list(parser(texts[author])))

    def explain(self, result: Attribution, whole: Parse) -> Explanation:
        parse, authors = whole.excerpt(0, EXPLAINED_WORDS), self._model.card.authors
        leader, rival = (each.author for each in result.ranking[:2])

        def margin(text: Parse) -> float:
            logits = self._logits(text)[0][0]
            return float(logits[authors.index(leader)] - logits[authors.index(rival)]) / math.log(
                10
            )

        others = self._reference or self._known(rival)
        blind = authors[int(self._logits(without_topic(parse))[0].argmax())]
        leading = [each.author for each in result.ranking[:_MAPPED_AUTHORS]]
        return Explanation(
            supports=leader,
            against=rival,
            reference="the reference" if self._reference else rival,
            words=len(parse),
            is_whole=len(parse) == len(whole),
            habits=find_habits(parse, margin, rates_in(self._known(leader)), rates_in(others)),
            passages=tuple(self._passage(parse, each) for each in passages_of(parse)),
            with_topic_hidden=blind,
            survives_topic_hidden=blind == leader,
            map=map_of({each: self._known(each) for each in leading}, parse),
            match=self._match(whole, authors.index(leader)),
        )

    def _passage(self, parse: Parse, words: range) -> Passage:
        shares = self._model.fusion.probabilities(
            *self._logits(parse.excerpt(words.start, words.stop))
        )[0]
        chance = 1 / len(shares)
        strength = float((shares.max() - chance) / (1 - chance))
        return Passage(text_of(parse, words), self._model.card.authors[shares.argmax()], strength)

    def _match(self, parse: Parse, leader: int) -> MatchAmongTrials:
        scores, table = self._model.scorer(parse), self._model.open_set
        insiders, outsiders = (
            tuple(at_length(table.lengths, each, scores.length).round(4).tolist())
            for each in (table.insiders, table.outsiders)
        )
        own = float(table.levelling(scores.match[None])[0, leader])
        return MatchAmongTrials(own, insiders, outsiders, self._model.card.held_out.by_length)

    def _logits(self, parse: Parse) -> tuple[Floats, np.ndarray]:
        scores = self._model.scorer(parse)
        length = np.array([scores.length])
        return self._model.fusion.logits(scores.members[:, None], length), length
