"""`authorcli attribute`."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Unpack

import numpy as np

from authorcli.arrays import Floats
from authorcli.attribution.scoring import Scores
from authorcli.calibration.open_set import Standing
from authorcli.choices import Device, TreeParser
from authorcli.errors import AuthorcliError
from authorcli.project.model_file import Model, read_model_file, signature, unpack
from authorcli.reading.documents import Document
from authorcli.reading.sources import Source, read_batch, read_texts
from authorcli.records import Attribution, Candidate, Failure, Notice
from authorcli.settings import Config
from authorcli.syntax.parse import Parse
from authorcli.syntax.parsing import NO_PIPELINE
from authorcli.workflows.context import Context, Options, parse_stream

_CANDIDATES_WITH_SCORES = 5
_MAX_REFERENCE_TEXTS = 300
_MIN_REFERENCE_TEXTS = 10
_REFERENCE_LENGTH_STEP = 2**0.5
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


def attribute(
    texts: Source | Iterable[Source],
    *,
    model: Source | None = None,
    closed_set: bool = False,
    reference: Source | None = None,
    config: Config = None,
    device: Device = "auto",
    **options: Unpack[Options],
) -> Iterator[Attribution | Failure]:
    """Rank the candidates for each text in the given files, folders and tables."""
    context = Context(**options)
    if closed_set and reference:
        raise AuthorcliError(
            "--reference describes outsiders, whom --closed-set rules out; drop one."
        )
    path = Path(model) if model else context.directory.model_path()
    loaded = unpack(read_model_file(path), str(path), device, context.jobs or 0)
    documents = read_batch(texts)
    others = read_texts(reference) if reference else []
    return Attributor(loaded, context, closed_set, others, config).answers(documents)


class Attributor:
    def __init__(
        self,
        model: Model,
        context: Context,
        closed_set: bool = False,
        reference: list[Document] | None = None,
        config: Config = None,
    ) -> None:
        self._model, self._context, self._closed_set = model, context, closed_set
        card = model.card
        self._rules = card.settings.updated(config).verdict
        pipeline = (
            None
            if card.pipeline == NO_PIPELINE
            else context.find_pipeline(card.language, card.pipeline)
        )
        trees: TreeParser | None = "dependencies" if card.trees else None
        self._parser = context.parser(pipeline, model.constituency_weights or trees)
        sample = (reference or [])[:: len(reference or []) // _MAX_REFERENCE_TEXTS + 1]
        self._reference = context.parse_all(self._parser, sample) if sample else []
        self._reference_matches = cache(self._match_reference)

    def answers(self, documents: Iterable[Document | Failure]) -> Iterator[Attribution | Failure]:
        for item in parse_stream(self._parser, documents):
            yield item if isinstance(item, Failure) else self.answer(*item)

    def answer(self, document: Document, parse: Parse) -> Attribution:
        model, authors = self._model, self._model.card.authors
        scores = model.scorer(parse)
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
            warnings=(*obstacles, *notes),
            sha256=document.sha256,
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

    def _standing(self, scores: Scores, best: int) -> tuple[Standing, list[Notice]]:
        reference, notes = None, []
        if self._reference:
            # Texts of about one length share their reference scores.
            steps = round(np.log(scores.length) / np.log(_REFERENCE_LENGTH_STEP))
            length = round(_REFERENCE_LENGTH_STEP**steps)
            matches = self._reference_matches(length)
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
