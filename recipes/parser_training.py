"""Fitting a tagger, teacher or student, and labelling prose with it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from authorcli.runtime.hashing import UNKNOWN, Vocabulary
from authorcli.syntax.constituency import Tag, best_sides, spans_from_tags
from authorcli.syntax.parse import Span
from recipes.parser_examples import CHOICES, Example, equal_length_batches
from recipes.parser_network import Tagger

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_WORD_DROPOUT = 0.1
_ENCODER_RATE = 1.2e-4
_READING_WORDS = 1500


@dataclass(frozen=True)
class Trainer:
    tagger: Tagger
    vocabulary: Vocabulary
    labels: list[str]

    def fit(
        self, epochs: Sequence[list[list[Example]]], rate: float, score: Callable[[], float]
    ) -> None:
        groups: tuple[list[Tensor], list[Tensor]] = [], []
        for name, weights in self.tagger.named_parameters():
            groups[name.startswith("encoder")].append(weights)
        optimiser = torch.optim.AdamW(
            [{"params": each} for each in groups], betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, [rate, _ENCODER_RATE], sum(map(len, epochs)),
            pct_start=0.04, anneal_strategy="linear", cycle_momentum=False,
        )  # fmt: skip
        for number, epoch in enumerate(epochs, 1):
            self.tagger.train()
            usual_words = np.mean([len(batch) * len(batch[0].words) for batch in epoch])
            for batch in epoch:
                optimiser.zero_grad()
                torch.autograd.backward(self._loss(batch) / float(usual_words))
                torch.nn.utils.clip_grad_norm_(self.tagger.parameters(), 1.0)
                optimiser.step()
                schedule.step()
            print(f"epoch {number}: MASC dev F1 {100 * score():.2f}", flush=True)

    def label(self, examples: Sequence[Example]) -> None:
        """Fill in each example's targets with the tagger's likeliest tags."""
        for batch, scores in self._read(examples):
            weights, targets = scores.flatten(2).softmax(2).topk(CHOICES)
            for example, tags, shares in zip(batch, targets, weights, strict=True):
                example.targets[:], example.weights[:] = tags.numpy(), shares.numpy()

    def predict(self, examples: Sequence[Example]) -> list[list[Span]]:
        trees = {}
        for batch, scores in self._read(examples):
            best, labels = scores.max(3)
            sides = best_sides(best.numpy(), np.full(len(batch), len(batch[0].words)))
            for example, row, pairs in zip(batch, sides.tolist(), labels.tolist(), strict=True):
                steps = zip(row, pairs, strict=True)
                tags = [Tag(side, self.labels[pair[side]]) for side, pair in steps]
                trees[id(example)] = spans_from_tags(tags)
        return [trees[id(example)] for example in examples]

    @torch.no_grad()
    def _read(self, examples: Sequence[Example]) -> Iterator[tuple[list[Example], Tensor]]:
        self.tagger.eval()
        # Within one autocast block the weights are converted once, not for every batch.
        with torch.autocast(DEVICE.type, torch.bfloat16):
            for batch in equal_length_batches(examples, _READING_WORDS, None):
                yield batch, self._scores(batch).cpu()

    def _scores(self, batch: list[Example]) -> Tensor:
        ids = self.vocabulary.ids(np.stack([each.features for each in batch], axis=1))
        features = torch.from_numpy(ids)
        if self.tagger.training:
            features[..., 0][torch.rand(features.shape[:2]) < _WORD_DROPOUT] = UNKNOWN
        with torch.autocast(DEVICE.type, torch.bfloat16):
            scores: Tensor = self.tagger(features.to(DEVICE), [each.words for each in batch])
        return scores[:, :-1].float()

    def _loss(self, batch: list[Example]) -> Tensor:
        targets = torch.from_numpy(np.stack([each.targets for each in batch])).to(DEVICE)
        weights = torch.from_numpy(np.stack([each.weights for each in batch])).to(DEVICE)
        chosen = self._scores(batch).flatten(2).log_softmax(2).gather(2, targets.long())
        return -(chosen * weights).sum()
