"""The parser's teacher: the student's network on top of a pretrained encoder."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from recipes.parser_network import Tagger

ENCODER = "FacebookAI/roberta-base"
# On a CPU only the middle layers, which hold most syntax, are worth their time.
CPU_LAYERS, CPU_FROZEN_LAYERS = 8, 2
BLIND_SHARE = 0.3
"""Sentences learned without spaCy's analysis, so that the teacher can overrule its mistakes."""
_WIDTH = 256


class Teacher(Tagger):
    def __init__(self, features: int, labels: int, small: bool) -> None:
        super().__init__(features, labels, embedding=_WIDTH, layers=1)
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER, add_prefix_space=True)
        changes: dict[str, Any] = {"num_hidden_layers": CPU_LAYERS} if small else {}
        self.encoder = AutoModel.from_pretrained(
            ENCODER, add_pooling_layer=False, attention_probs_dropout_prob=0.0, **changes
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[: CPU_FROZEN_LAYERS * small].requires_grad_(False)
        self.projection = nn.Linear(self.encoder.config.hidden_size, _WIDTH)

    def embed(self, features: Tensor, sentences: Sequence[list[str]]) -> Tensor:
        pieces = self.tokenizer(
            list(sentences), is_split_into_words=True, padding=True, truncation=True,
            return_tensors="pt",
        ).to(features.device)  # fmt: skip
        last_pieces = [
            {word: place for place, word in enumerate(pieces.word_ids(row))}
            for row in range(len(sentences))
        ]
        places = torch.tensor(
            [[each.get(word, 0) for each in last_pieces] for word in range(len(features))]
        )
        states = self.encoder(**pieces).last_hidden_state[torch.arange(len(sentences)), places]
        sighted = torch.rand(len(sentences), 1) >= BLIND_SHARE * self.training
        embedded: Tensor = self.projection(states)
        return embedded + super().embed(features, sentences) * sighted.to(features.device)
