"""From a parse to the ids that each tower reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.runtime.arrays import Hashes, Ints
from authorcli.runtime.hashing import PADDING, Vocabulary, hash_strings
from authorcli.runtime.workers import batches
from authorcli.style.characters import character_ngrams
from authorcli.style.masked import masked_words
from authorcli.syntax.parse import Parse, syntax_paths

CHARACTERS, SYNTAX = "characters", "syntax"
_MIN_COUNT = 3
_MAX_VOCABULARY = 30_000
_MAX_DEPTH = 48
_LABELS_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class Encoded:
    """A text's ids by tower: one per character for `characters`, else one per word."""

    ids: dict[str, Ints]
    """For `syntax` these number the rows of a `PathTable`."""
    boundaries: Ints
    """The character at which each word starts, then the text's length."""

    def __len__(self) -> int:
        return len(self.boundaries) - 1


class Crop(NamedTuple):
    text: Encoded
    start: int
    stop: int

    def ids(self, tower: str) -> Ints:
        ends = self.text.boundaries if tower == CHARACTERS else range(self.stop + 1)
        return self.text.ids[tower][ends[self.start] : ends[self.stop]]


class PathTable:
    """Numbers the distinct syntax paths, so that each is embedded once. Row 0 is padding."""

    def __init__(self) -> None:
        self._numbers = {"": PADDING}

    def number(self, paths: Sequence[str]) -> Ints:
        numbers = self._numbers
        return np.array([numbers.setdefault(path, len(numbers)) for path in paths], np.int32)

    def labels(self, vocabulary: Vocabulary, depth: int) -> Ints:
        """Each path's label ids. A path deeper than `depth` keeps its top and its tag."""
        table, start = np.full((len(self._numbers), depth), PADDING, np.int32), 0
        # A large corpus has millions of paths, whose labels as strings would take gigabytes.
        for batch in batches(map(embedded_labels, self._numbers), len, _LABELS_AT_ONCE):
            paths = [p if len(p) <= depth else [*p[: depth - 1], p[-1]] for p in batch]
            is_label = np.arange(depth) < np.array([len(path) for path in paths])[:, None]
            ids = vocabulary.ids(hash_strings(chain.from_iterable(paths)))
            table[start : start + len(paths)][is_label] = ids
            start += len(paths)
        return table


@dataclass(frozen=True)
class CnnEncoder:
    vocabularies: dict[str, Vocabulary]
    character_order: int
    crop_words: int | None
    depth: int
    """The paper's L_max: the number of position vectors."""

    @classmethod
    def fit(cls, parses: Sequence[Parse], settings: SyntaxCnnSettings) -> Self:
        order, depth = settings.character_order, 1
        vocabularies = {}
        for tower in settings.towers:
            if tower == SYNTAX:
                labels: set[str] = set()
                for path in {path for parse in parses for path in syntax_paths(parse)}:
                    labels.update(own := embedded_labels(path))
                    depth = max(depth, min(len(own), _MAX_DEPTH))
                vocabularies[tower] = Vocabulary(np.sort(hash_strings(labels)))
            else:
                samples = (_units(parse, tower, order) for parse in parses)
                vocabularies[tower] = Vocabulary.fit(samples, _MIN_COUNT, _MAX_VOCABULARY)
        return cls(vocabularies, order, settings.crop_words, depth)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        stored = {name: Vocabulary.loads(each) for name, each in state["vocabularies"].items()}
        return cls(stored, state["character_order"], state["crop_words"], state["depth"])

    def state(self) -> dict[str, Any]:
        stored = {name: each.dumps() for name, each in self.vocabularies.items()}
        return vars(self) | {"vocabularies": stored}

    def encode(self, parse: Parse, paths: PathTable) -> Encoded:
        ids = {
            tower: paths.number(syntax_paths(parse))
            if tower == SYNTAX
            else vocabulary.ids(_units(parse, tower, self.character_order))
            for tower, vocabulary in self.vocabularies.items()
        }
        return Encoded(ids, np.append(parse.offsets, len(parse.text)))

    def crops(self, text: Encoded) -> list[Crop]:
        """Crops as long as in training, since max-pooling over more words gives larger values."""
        size = min(self.crop_words or len(text), len(text))
        starts = np.linspace(0, len(text) - size, -(-len(text) // size)).astype(int).tolist()
        return [Crop(text, start, start + size) for start in starts]

    def path_labels(self, paths: PathTable) -> Ints:
        return paths.labels(self.vocabularies.get(SYNTAX, _NO_LABELS), self.depth)

    def batch(self, crops: Sequence[Crop]) -> dict[str, Ints]:
        return {tower: _padded([crop.ids(tower) for crop in crops]) for tower in self.vocabularies}

    def inputs(self, parse: Parse) -> dict[str, Ints]:
        """The ONNX graph's inputs for one text."""
        paths = PathTable()
        batch = self.batch(self.crops(self.encode(parse, paths)))
        if SYNTAX in batch:
            batch["paths"] = self.path_labels(paths)
        return {f"cnn_{name}": ids for name, ids in batch.items()}


_NO_LABELS = Vocabulary(np.empty(0, np.uint64))


def embedded_labels(path: str) -> list[str]:
    """The paper drops the root, which every path of a sentence shares."""
    return path.split()[1:]


def _units(parse: Parse, tower: str, character_order: int) -> Hashes:
    if tower == CHARACTERS:
        return character_ngrams(parse, character_order)
    return hash_strings(parse.words) if tower == "words" else masked_words(parse)


def _padded(rows: list[Ints]) -> Ints:
    batch = np.full((len(rows), max(map(len, rows))), PADDING, np.int32)
    for target, row in zip(batch, rows, strict=True):
        target[: len(row)] = row
    return batch
