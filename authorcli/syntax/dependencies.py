"""Sentences, tags, lemmas and dependencies from spaCy."""

import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.runtime.workers import TASK_CHARACTERS, batches
from authorcli.syntax.parse import NO_HEAD, Parse
from authorcli.syntax.pipelines import Pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc

ANNOTATION_VERSION = 1
"""Part of every cached parse's key; raise it whenever a text would get another parse."""

NO_SPACY = (
    "spaCy is not installed, and the project lacks some texts' parses; install it, or run "
    "`authorcli train CORPUS --parse-only` where it is, and copy the project here."
)

# Small enough for the processor's cache: a third faster than large batches.
_BATCH_CHARACTERS = 12_000
_TREEBANK_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'}
_LONGEST_SEGMENT = 10_000
_LONGEST_WORD = 200
_LONGEST_UNDIVIDED = 2 * TASK_CHARACTERS
# spaCy's memory grows with a segment, and its tokenizer's time with the square of a word.
_SEGMENT = re.compile(
    rf".{{1,{_LONGEST_SEGMENT}}}$"
    rf"|.{{1,{_LONGEST_SEGMENT}}}[.!?][\"')]? "
    rf"|.{{1,{_LONGEST_SEGMENT}}} ",
    re.MULTILINE,
)
_OVERLONG_WORD = re.compile(rf"(?<!\S)\S{{{_LONGEST_WORD},}}")


class Segment(NamedTuple):
    offset: int
    text: str


class DependencyParser:
    def __init__(self, pipeline: Pipeline) -> None:
        if not pipeline.folder:
            raise AuthorcliError(NO_SPACY)
        if not pipeline.needs_torch:
            _import_spacy_without_torch()
        import spacy
        from thinc.api import use_ops
        from threadpoolctl import ThreadpoolController

        try:
            # numpy's BLAS multiplies these matrices about twice as fast as thinc's own.
            with warnings.catch_warnings(action="ignore"), use_ops("numpy", use_blis=False):
                self._nlp = spacy.load(pipeline.folder, exclude=["ner", "senter"])
        # The errors of spaCy's many file formats share no base class.
        except Exception as error:
            cause = " ".join(str(error).split())[:100]
            raise AuthorcliError(
                f"The spaCy pipeline in {pipeline.folder} cannot be loaded ({cause}); delete or "
                "reinstall it."
            ) from error
        self._blas = ThreadpoolController().select(user_api="blas")

    def __call__(self, texts: Sequence[str], tokenized: bool = False) -> list[Parse]:
        """Parse normalised texts, or with `tokenized`, lines that are one sentence each."""
        parts = [list(segments(text, tokenized)) for text in texts]
        prepare = self._sentence if tokenized else self._nlp.make_doc
        stream = (segment.text for each in parts for segment in each)
        docs = chain.from_iterable(
            self._nlp.pipe(map(prepare, batch), batch_size=len(batch))
            for batch in batches(stream, len, _BATCH_CHARACTERS)
        )
        # On matrices this small, more threads only spin.
        with self._blas.limit(limits=1):
            return [
                _join(text, each, list(islice(docs, len(each))), tokenized)
                for text, each in zip(texts, parts, strict=True)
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


def _join(text: str, parts: list[Segment], docs: list["Doc"], tokenized: bool) -> Parse:
    columns: list[list[str]] = [[] for _ in range(6)]
    words, lemmas, universal_tags, tags, morphology, relations = columns
    offsets, heads, starts = [], [], []
    for (offset, segment), doc in zip(parts, docs, strict=True):
        strings = doc.vocab.strings
        table = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "IDX", "HEAD"])
        first = len(words)
        keys, places = np.unique(table[:, :6], return_inverse=True)
        names = np.array([sys.intern(strings[key]) for key in keys.tolist()], object)
        for column, values in zip(columns, names[places.reshape(-1, 6)].T.tolist(), strict=True):
            column += values
        if tokenized:
            words[first:] = segment.split(" ")
            offsets += [offset + word.start() for word in re.finditer("[^ ]+", segment)]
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


def segments(text: str, tokenized: bool) -> Iterator[Segment]:
    """Paragraphs, of which a long one is cut at a sentence's end if it has any; or lines."""
    if tokenized:
        yield from (Segment(line.start(), line[0]) for line in re.finditer(".+", text))
        return
    start = 0
    for word in _OVERLONG_WORD.finditer(text):
        yield from _ordinary_segments(text, start, word.start())
        start = word.end()
        for offset in range(word.start(), start, _LONGEST_WORD):
            yield Segment(offset, text[offset : min(offset + _LONGEST_WORD, start)])
    yield from _ordinary_segments(text, start, len(text))


def sections(text: str, tokenized: bool) -> list[slice]:
    """Runs of whole segments. Each is parsed and stored as a text of its own."""
    if len(text) <= _LONGEST_UNDIVIDED:
        return [slice(0, len(text))]
    runs = batches(segments(text, tokenized), lambda each: len(each.text), TASK_CHARACTERS)
    return [slice(run[0].offset, run[-1].offset + len(run[-1].text)) for run in runs]


def _ordinary_segments(text: str, start: int, stop: int) -> Iterator[Segment]:
    for match in _SEGMENT.finditer(text, start, stop):
        if segment := match[0].strip():
            yield Segment(match.start() + match[0].startswith(" "), segment)
