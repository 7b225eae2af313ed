"""Rebuild models/parser-en.onnx: `python -m models.recipes.parser_en`."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch

from authorcli.arrays import Ints
from authorcli.hashing import UNKNOWN, Vocabulary
from authorcli.syntax.parser_features import token_features
from authorcli.syntax.tetra import Tag, best_sides, spans_from_tags, tags_from_spans
from authorcli.syntax.trees import Span
from models.recipes.data import MODELS
from models.recipes.parser_network import Tagger, to_onnx
from models.recipes.treebank import bracket_f1, parse_sentences, read_treebank

EPOCHS = 20
BATCH_WORDS = 700
LEARNING_RATE = 4e-3
CRAFT_SHARE = 0.2  # Drawn afresh each epoch, so that one narrow domain cannot dominate.
WORD_DROPOUT = 0.2
MIN_FEATURE_COUNT = 5
MIN_LABEL_COUNT = 10
LONGEST_SENTENCE = 120


class Example(NamedTuple):
    features: Ints
    targets: Ints


def main() -> None:
    torch.manual_seed(0)
    masc, craft = (
        [each for each in read_treebank(name, "train") if len(each.words) <= LONGEST_SENTENCE]
        for name in ("masc", "craft")
    )
    features = [token_features(parse) for parse in parse_sentences(masc + craft)]
    vocabulary = Vocabulary.fit(features, MIN_FEATURE_COUNT, limit=20_000)
    tags = [tags_from_spans(each.spans, len(each.words)) for each in masc + craft]
    counts = Counter(tag.label for sentence in tags for tag in sentence)
    labels = sorted(label for label, count in counts.items() if count >= MIN_LABEL_COUNT)
    examples = [
        Example(vocabulary.ids(rows), _targets(sentence, labels))
        for rows, sentence in zip(features, tags, strict=True)
    ]
    draw = random.Random(0)
    epochs = [
        _batches(
            examples[: len(masc)]
            + draw.sample(examples[len(masc) :], int(CRAFT_SHARE * len(craft))),
            draw,
        )
        for _ in range(EPOCHS)
    ]

    dev = read_treebank("masc", "dev")
    dev_features = [vocabulary.ids(token_features(parse)) for parse in parse_sentences(dev)]
    tagger = Tagger(len(vocabulary), len(labels))
    optimiser = torch.optim.AdamW(
        tagger.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, sum(map(len, epochs)), pct_start=0.05, cycle_momentum=False
    )
    best, best_f1 = tagger, 0.0
    for number, epoch in enumerate(epochs, 1):
        tagger.train()
        for batch in epoch:
            optimiser.zero_grad()
            torch.autograd.backward(_loss(tagger, batch))
            torch.nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
            optimiser.step()
            schedule.step()
        tagger.eval()
        f1 = bracket_f1(dev, [_predict(tagger, rows, labels) for rows in dev_features])
        print(f"epoch {number}: MASC dev F1 {100 * f1:.2f}", flush=True)
        if f1 > best_f1:
            best, best_f1 = deepcopy(tagger), f1
    (MODELS / "parser-en.onnx").write_bytes(to_onnx(best, vocabulary, labels, features[0].shape[1]))


def _targets(tags: Sequence[Tag], labels: list[str]) -> Ints:
    """A rare unary chain is learned as its top label."""
    names = (tag.label if tag.label in labels else tag.label.split()[0] for tag in tags)
    numbers = [labels.index(name) if name in labels else 0 for name in names]
    return np.array([tag.side * len(labels) + n for tag, n in zip(tags, numbers, strict=True)])


def _batches(examples: list[Example], draw: random.Random) -> list[list[Example]]:
    """Sentences of one length need no padding, which keeps torch on its fast LSTM."""
    by_length = defaultdict(list)
    for example in draw.sample(examples, len(examples)):
        by_length[len(example.features)].append(example)
    batches = [
        group[start : start + BATCH_WORDS // length]
        for length, group in by_length.items()
        for start in range(0, len(group), BATCH_WORDS // length)
    ]
    return draw.sample(batches, len(batches))


def _loss(tagger: Tagger, batch: list[Example]) -> torch.Tensor:
    features = torch.from_numpy(np.stack([each.features for each in batch], axis=1))
    features[..., 0][torch.rand(features.shape[:2]) < WORD_DROPOUT] = UNKNOWN
    targets = torch.from_numpy(np.concatenate([each.targets for each in batch]))
    with torch.autocast("cpu", torch.bfloat16):
        scores = tagger(features)[:, :-1].flatten(2).flatten(0, 1)
    return torch.nn.functional.cross_entropy(scores.float(), targets, reduction="sum") / BATCH_WORDS


@torch.no_grad()
def _predict(tagger: Tagger, features: Ints, labels: list[str]) -> list[Span]:
    scores, best_labels = tagger(torch.from_numpy(features[:, None]))[:, :-1].max(3)
    sides = best_sides(scores.numpy(), np.array([len(features)]))[0].tolist()
    pairs = zip(sides, best_labels[0].tolist(), strict=True)
    return spans_from_tags([Tag(side, labels[pair[side]]) for side, pair in pairs])


if __name__ == "__main__":
    main()
