"""Answering for one text: the checks, the ranking, and the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from authorcli.evidence.documents import Document, Reading
from authorcli.evidence.formulas import Formulas
from authorcli.inference.attribution.fusion import Fusion
from authorcli.inference.attribution.open_set import OpenSet, OpenSetRates
from authorcli.methods.scoring import MemberScores, ModelScorer
from authorcli.records import (
    Attribution,
    AttributionVerdict,
    Candidate,
    HeldOutResults,
    Notice,
    Window,
)
from authorcli.runtime.arrays import Floats
from authorcli.runtime.schema import Schema
from authorcli.runtime.version import VERSION
from authorcli.settings import Config, Settings, VerdictRules
from authorcli.style.checks.set_aside import PassageIndex, name_notice, name_words, without_names
from authorcli.syntax.parse import Parse, join

_CANDIDATES_WITH_SCORES = 5
_MIN_REFERENCE_TEXTS = 10
_REFERENCE_LENGTH_STEP = 2**0.5
_NEARLY_ALL = 0.8
COPY = Notice("copy", "Too little is left without the known texts' passages to show a style.")
_LITTLE_KNOWN = Notice(
    "little-known-text", "Too little of the closest candidate's writing is known to name them."
)
_REFERENCE_TOO_SMALL = Notice(
    "reference-too-small",
    f"The reference was not used: it needs {_MIN_REFERENCE_TEXTS} texts about as long as this one.",
)
_REFERENCE_UNLIKE = Notice(
    "reference-unlike",
    "The reference was not used: its texts are of another kind than the candidates'.",
)
_UNLIKE_CORPUS = Notice(
    "unlike-corpus",
    "The text is unlike most of the known texts, so its kind, not its writer, may be what matches.",
)


class Card(Schema):
    """How a model was made, and how it did on held-out text."""

    authorcli: str
    method: str
    preset: str
    topic_blind: bool
    seed: int
    language: str
    pipeline: str
    trees: str | None
    normalisation: int
    keep_typography: bool
    corpus_sha256: str
    documents: int
    authors: tuple[str, ...]
    little_known: tuple[str, ...]
    """Authors with too little text to be named."""
    members: tuple[str, ...]
    settings: Settings
    held_out: HeldOutResults


@dataclass(frozen=True)
class Model:
    id: str
    card: Card
    scorer: ModelScorer
    fusion: Fusion
    open_set: OpenSet
    formulas: Formulas
    constituency_weights: bytes | None


class Evidence(NamedTuple):
    """The words that count, and what was set aside."""

    parse: Parse
    warnings: tuple[Notice, ...]
    is_copy: bool


class AttributionSystem:
    def __init__(
        self,
        model: Model,
        reading: Reading,
        closed_set: bool = False,
        reference: Sequence[Parse] = (),
        config: Config = None,
        index: PassageIndex | None = None,
    ) -> None:
        self._model, self._reading, self._closed_set = model, reading, closed_set
        self._rules = model.card.settings.updated(config).verdict
        self._index, self._names = index, name_words(model.card.authors)
        self._reference = reference
        self._reference_matches: dict[int, Floats] = {}

    def evidence(self, parse: Parse) -> Evidence:
        """A text that is nearly all copied is still ranked, but gets no verdict."""
        warnings, is_copy = name_notice(parse, self._names), False
        parse = without_names(parse, self._names)
        held, overlap = self._index.find(parse) if self._index else (None, ())
        if held is not None and overlap:
            warnings = (*overlap, *warnings)
            is_copy = (~held).sum() < self._rules.min_words or held.mean() > _NEARLY_ALL
            parse = parse if held.all() else join(parse.without(held))
        return Evidence(parse, warnings, bool(is_copy))

    def window(self, document: Document, parse: Parse, words: range) -> Window:
        part = parse.excerpt(words.start, words.stop)
        result = self.answer(replace(document, text=part.text), part)
        leaders = result.ranking[:_CANDIDATES_WITH_SCORES]
        return Window(words.start + 1, words.stop, result.verdict, result.author, leaders)

    def answer(self, document: Document, parse: Parse) -> Attribution:
        model, authors, evidence = self._model, self._model.card.authors, self.evidence(parse)
        scores = model.scorer(evidence.parse)
        length = np.array([scores.length])
        logits = model.fusion.logits(scores.members[:, None], length)
        probabilities = model.fusion.probabilities(logits, length)[0].tolist()
        order = np.argsort(-logits[0], kind="stable").tolist()
        rates, notes = (None, []) if self._closed_set else self._open_set_rates(scores, order[0])
        obstacles = self._obstacles(document)
        verdict = attribution_verdict(probabilities[order[0]], rates, self._rules)
        is_familiar = model.open_set.is_familiar(scores.match[None], scores.length)
        if verdict == "attributed" and not is_familiar:
            (notes if self._closed_set else obstacles).append(_UNLIKE_CORPUS)
        if verdict == "attributed" and authors[order[0]] in model.card.little_known:
            obstacles.append(_LITTLE_KNOWN)
        if evidence.is_copy:
            obstacles.append(COPY)
        if obstacles:
            verdict = "inconclusive"
        return Attribution(
            id=document.id,
            verdict=verdict,
            author=authors[order[0]] if verdict == "attributed" else None,
            p_none=rates.p_none if rates else 0.0,
            ranking=tuple(Candidate(authors[each], probabilities[each]) for each in order),
            outsider_rate=rates.outsider_rate if rates else None,
            insider_rate=rates.insider_rate if rates else None,
            scores={
                member: {
                    authors[each]: round(row[each], 5) for each in order[:_CANDIDATES_WITH_SCORES]
                }
                for member, row in zip(model.card.members, scores.members.tolist(), strict=True)
            },
            words=document.word_count,
            warnings=(*evidence.warnings, *obstacles, *notes, *document.warnings),
            sha256=document.sha256,
            removed=document.removed,
            writer=document.author,
            parts=document.parts,
            signature=signature(model.id, model.card),
        )

    def _obstacles(self, document: Document) -> list[Notice]:
        """Reasons to give no verdict, whatever the scores are."""
        obstacles = []
        if foreign := self._reading.foreign_text(document, self._model.card.language):
            obstacles.append(foreign)
        if (words := document.word_count) < self._rules.min_words:
            message = (
                f"A verdict needs at least {self._rules.min_words} words, and the text has {words}."
            )
            obstacles.append(Notice("too-short", message))
        return obstacles

    def _open_set_rates(self, scores: MemberScores, best: int) -> tuple[OpenSetRates, list[Notice]]:
        reference, notes = None, []
        if self._reference:
            # Texts of about one length share their reference scores.
            steps = round(np.log(scores.length) / np.log(_REFERENCE_LENGTH_STEP))
            length = round(_REFERENCE_LENGTH_STEP**steps)
            if length not in self._reference_matches:
                self._reference_matches[length] = self._match_reference(length)
            matches = self._reference_matches[length]
            if len(matches) < _MIN_REFERENCE_TEXTS:
                notes.append(_REFERENCE_TOO_SMALL)
            elif not self._model.open_set.is_familiar(matches, length):
                notes.append(_REFERENCE_UNLIKE)
            else:
                reference = matches
        return self._model.open_set.rates(scores.match, best, scores.length, reference), notes

    def _match_reference(self, length: int) -> Floats:
        # Much shorter texts match less well, and would make outsiders seem easy to exclude.
        usable = (each for each in self._reference if len(each) * _REFERENCE_LENGTH_STEP >= length)
        return np.array([self._model.scorer(each.excerpt(0, length)).match for each in usable])


def attribution_verdict(
    probability: float, rates: OpenSetRates | None, rules: VerdictRules
) -> AttributionVerdict:
    """`rates` is `None` when the author is known to be a candidate."""
    if rates is None or rates.outsider_rate <= rules.max_outsider_rate:
        return "attributed" if probability >= rules.min_probability else "inconclusive"
    if rates.insider_rate <= rules.max_insider_rate and rates.p_none >= rules.min_p_none:
        return "none"
    return "inconclusive"


def signature(identifier: str, card: Card) -> str:
    trees = f"|parser:{card.trees}" if card.trees else ""
    return f"{card.method}|model:{identifier}|pipeline:{card.pipeline}{trees}|authorcli:{VERSION}"
