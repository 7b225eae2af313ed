"""What the parser's teacher and student learn from: gold trees, and varied unlabelled prose."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from authorcli.evidence.corpus import read_labelled
from authorcli.project.context import Context
from authorcli.runtime.arrays import Floats, Hashes, Ints
from authorcli.syntax.constituency import token_features
from authorcli.syntax.parse import Parse
from recipes.data import DATA, PROJECT
from recipes.treebank import Sentence, parse_sentences, tags_from_spans

LONGEST_SENTENCE = 250
CHOICES = 4
"""How many of the teacher's best tags are kept for each step."""
PROSE_WORDS = {
    "attribution/ccat50/train.jsonl.gz": 500_000,
    "attribution/novels/all.jsonl.gz": 500_000,
    "attribution/pan11_large/train.jsonl.gz": 250_000,
    "attribution/ebg/train.jsonl.gz": 280_000,
    "attribution/imdb62/train.jsonl.gz": 220_000,
    "federalist/corpus": 150_000,
}
_WORDS_PER_TEXT = 7000  # No one novel may fill its corpus's share.


class Example(NamedTuple):
    words: list[str]
    features: Hashes
    targets: Ints
    """[step, choice]: side × labels + label."""
    weights: Floats


def gold_examples(sentences: Sequence[Sentence], labels: list[str]) -> list[Example]:
    """A rare unary chain is learned as its top label."""
    numbers = {label: number for number, label in enumerate(labels)}
    examples = []
    for sentence, parse in zip(sentences, parse_sentences(sentences), strict=True):
        tags = tags_from_spans(sentence.spans, len(sentence.words))
        example = _unlabelled(parse)
        example.targets[:, 0] = [
            side * len(labels) + numbers.get(label, numbers.get(label.partition(" ")[0], 0))
            for side, label in tags
        ]
        example.weights[:, 0] = 1
        examples.append(example)
    return examples


def prose(draw: random.Random) -> Iterator[Example]:
    """Sentences as users' texts yield them, with spaCy's own tokens and boundaries."""
    context = Context(PROJECT, jobs=1)
    parser = context.parser(context.find_pipeline("en"))
    for name, wanted in PROSE_WORDS.items():
        documents = read_labelled(DATA / name).documents
        for document in draw.sample(documents, len(documents)):
            (parse,) = parser([document.text])
            sentences = [each for each in parse.sentences() if len(each) <= LONGEST_SENTENCE]
            share = _WORDS_PER_TEXT / len(parse)
            for sentence in sentences:
                if draw.random() < share:
                    wanted -= len(sentence)
                    yield _unlabelled(parse.excerpt(sentence.start, sentence.stop))
            if wanted <= 0:
                break


def equal_length_batches(
    examples: Sequence[Example], words: int, draw: random.Random | None
) -> list[list[Example]]:
    """Sentences of one length need no padding, which keeps torch on its fast LSTM."""
    by_length = defaultdict(list)
    # With no draw, sentences of like spelling go together, so that subwords need less padding.
    for example in (
        draw.sample(examples, len(examples))
        if draw
        else sorted(examples, key=lambda each: sum(map(len, each.words)))
    ):
        by_length[len(example.words)].append(example)
    batches = [
        group[start : start + max(words // length, 1)]
        for length, group in by_length.items()
        for start in range(0, len(group), max(words // length, 1))
    ]
    return draw.sample(batches, len(batches)) if draw else batches


def _unlabelled(sentence: Parse) -> Example:
    shape = (2 * len(sentence) - 1, CHOICES)
    return Example(
        sentence.words,
        token_features(sentence),
        np.zeros(shape, np.int16),
        np.zeros(shape, np.float16),
    )
