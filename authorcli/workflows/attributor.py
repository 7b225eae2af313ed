"""Answering for one text: the checks, the ranking, and the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from authorcli.arrays import Floats
from authorcli.attribution.scoring import MemberScores
from authorcli.calibration.open_set import Standing
from authorcli.checks.names import name_words
from authorcli.checks.passage_index import PassageIndex
from authorcli.choices import Device
from authorcli.errors import AuthorcliError
from authorcli.project.model_file import Model, signature
from authorcli.reading.documents import Document
from authorcli.records import Attribution, Candidate, Notice, Window
from authorcli.settings import Config
from authorcli.syntax.benepar_models import DEFAULT_MODEL, PREFIX
from authorcli.syntax.parse import Parse, join
from authorcli.syntax.parsing import NO_PIPELINE, Parser
from authorcli.workflows.context import Context
from authorcli.workflows.screening import name_notice, without_names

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


class Evidence(NamedTuple):
    """The words that count, and what was set aside."""

    parse: Parse
    warnings: tuple[Notice, ...]
    is_copy: bool


def model_parser(model: Model, context: Context, device: Device) -> Parser:
    """The very parser that a model was trained with. It has only a hash of benepar's."""
    card, trees = model.card, model.card.trees
    has_syntax = card.pipeline != NO_PIPELINE
    pipeline = context.find_pipeline(card.language, card.pipeline) if has_syntax else None
    if not (trees and trees.startswith(PREFIX)):
        if context.parser_model:
            raise AuthorcliError("The model was not trained with benepar; drop --parser-model.")
        return context.parser(
            pipeline, model.constituency_weights or ("dependencies" if trees else None)
        )
    remedy = f"name the weights that it was trained with ({trees}) with --parser-model"
    try:
        parser = context.parser(pipeline, "benepar", device=device)
    except AuthorcliError as error:
        raise AuthorcliError(f"{error} The model needs benepar; {remedy}.") from error
    if parser.tree_source != trees:
        raise AuthorcliError(
            f"{context.parser_model or DEFAULT_MODEL} is not the model's parser; {remedy}."
        )
    return parser


class Attributor:
    def __init__(
        self,
        model: Model,
        context: Context,
        closed_set: bool = False,
        reference: Sequence[Parse] = (),
        config: Config = None,
        index: PassageIndex | None = None,
    ) -> None:
        self._model, self._context, self._closed_set = model, context, closed_set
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
        standing, notes = (None, []) if self._closed_set else self._standing(scores, order[0])
        obstacles = self._obstacles(document)
        verdict = self._rules.attribution(probabilities[order[0]], standing)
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
            p_none=standing.p_none if standing else 0.0,
            ranking=tuple(Candidate(authors[each], probabilities[each]) for each in order),
            outsider_rate=standing.outsider_rate if standing else None,
            insider_rate=standing.insider_rate if standing else None,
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
        """Whatever rules out a verdict, however the scores fall."""
        obstacles = []
        if foreign := self._context.foreign_text(document, self._model.card.language):
            obstacles.append(foreign)
        if (words := document.word_count) < self._rules.min_words:
            message = (
                f"A verdict needs at least {self._rules.min_words} words, and the text has {words}."
            )
            obstacles.append(Notice("too-short", message))
        return obstacles

    def _standing(self, scores: MemberScores, best: int) -> tuple[Standing, list[Notice]]:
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
        return self._model.open_set.standing(scores.match, best, scores.length, reference), notes

    def _match_reference(self, length: int) -> Floats:
        # Much shorter texts match less well, and would make outsiders seem easy to exclude.
        usable = (each for each in self._reference if len(each) * _REFERENCE_LENGTH_STEP >= length)
        return np.array([self._model.scorer(each.excerpt(0, length)).match for each in usable])
