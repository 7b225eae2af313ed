"""Sentences, tags, lemmas and dependencies from spaCy."""

import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from authorcli.batching import batches
from authorcli.syntax.parse import NO_HEAD, Parse
from authorcli.syntax.pipelines import Pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc

ANNOTATION_VERSION = 1
"""Part of every cached parse's key; raise it whenever this module changes its output."""

_LONGEST_PASSAGE = 10_000
_LONGEST_WORD = 200
_BATCH_CHARACTERS = (
    12_000  # Small enough for the processor's cache: a third faster than large ones.
)
# spaCy's memory grows with a passage, and its tokenizer's time with the square of a word.
_PASSAGE = re.compile(
    rf".{{1,{_LONGEST_PASSAGE}}}$"
    rf"|.{{1,{_LONGEST_PASSAGE}}}[.!?][\"')]? "
    rf"|.{{1,{_LONGEST_PASSAGE}}} ",
    re.MULTILINE,
)
_OVERLONG_WORD = re.compile(rf"(?<!\S)\S{{{_LONGEST_WORD},}}")
_TREEBANK_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'}


class DependencyParser:
    def __init__(self, pipeline: Pipeline) -> None:
        if not pipeline.needs_torch:
            _import_spacy_without_torch()
        import spacy
        from thinc.api import use_ops

        # numpy's BLAS multiplies these matrices about twice as fast as thinc's own.
        with warnings.catch_warnings(action="ignore"), use_ops("numpy", use_blis=False):
            self._nlp = spacy.load(pipeline.folder, exclude=["ner", "senter"])

    def __call__(self, texts: Sequence[str], tokenized: bool = False) -> list[Parse]:
        """Parse normalised texts, or with `tokenized`, lines that are one sentence each."""
        passages = [list(_lines(text) if tokenized else _passages(text)) for text in texts]
        prepare = self._sentence if tokenized else self._nlp.make_doc
        stream = (passage for each in passages for _, passage in each)
        docs = chain.from_iterable(
            self._nlp.pipe(map(prepare, batch), batch_size=len(batch))
            for batch in batches(stream, len, _BATCH_CHARACTERS)
        )
        return [
            _join(text, each, list(islice(docs, len(each))), tokenized)
            for text, each in zip(texts, passages, strict=True)
        ]

    def _sentence(self, line: str) -> "Doc":
        from spacy.tokens import Doc

        words = [_TREEBANK_ESCAPES.get(word, word) for word in line.split(" ")]
        return Doc(self._nlp.vocab, words, sent_starts=[place == 0 for place in range(len(words))])


def _import_spacy_without_torch() -> None:
    """thinc imports torch whenever it can, which doubles start-up."""
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((line.start(), line[0]) for line in re.finditer(".+", text))


def _passages(text: str) -> Iterator[tuple[int, str]]:
    """Paragraphs with their offsets; a long one is cut at a sentence's end if it has any."""
    start = 0
    for word in _OVERLONG_WORD.finditer(text):
        yield from _ordinary_passages(text, start, word.start())
        start = word.end()
        for offset in range(word.start(), start, _LONGEST_WORD):
            yield offset, text[offset : min(offset + _LONGEST_WORD, start)]
    yield from _ordinary_passages(text, start, len(text))


def _ordinary_passages(text: str, start: int, stop: int) -> Iterator[tuple[int, str]]:
    for match in _PASSAGE.finditer(text, start, stop):
        if passage := match[0].strip():
            yield match.start() + match[0].startswith(" "), passage


def _join(text: str, passages: list[tuple[int, str]], docs: list["Doc"], tokenized: bool) -> Parse:
    columns: list[list[str]] = [[] for _ in range(6)]
    words, lemmas, universal_tags, tags, morphology, relations = columns
    offsets, heads, starts = [], [], []
    for (offset, passage), doc in zip(passages, docs, strict=True):
        strings = doc.vocab.strings
        table = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "IDX", "HEAD"])
        first = len(words)
        keys, places = np.unique(table[:, :6], return_inverse=True)
        names = np.array([sys.intern(strings[key]) for key in keys.tolist()], object)
        for column, values in zip(columns, names[places.reshape(-1, 6)].T.tolist(), strict=True):
            column += values
        if tokenized:
            words[first:] = passage.split(" ")
            offsets += [offset + word.start() for word in re.finditer("[^ ]+", passage)]
        else:
            offsets += (offset + table[:, 6]).tolist()
        distances = table[:, 7].astype(np.int64)
        heads += np.where(distances, first + np.arange(len(doc)) + distances, NO_HEAD).tolist()
        starts += [first + sentence.start for sentence in doc.sents]
    return Parse(
        text=text,
        words=words,
        offsets=np.array(offsets, np.int32),
        lemmas=[lemma or word for lemma, word in zip(lemmas, words, strict=True)],
        universal_tags=universal_tags,
        tags=[tag or coarse or "X" for tag, coarse in zip(tags, universal_tags, strict=True)],
        morphology=morphology,
        relations=relations,
        heads=np.array(heads, np.int32),
        sentence_starts=np.array(starts, np.int32),
    )
