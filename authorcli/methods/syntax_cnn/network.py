"""The network (the paper's sections 3 and 4.2): parallel towers under one softmax layer."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from authorcli.methods.syntax_cnn.encoding import SYNTAX, CnnEncoder
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings, TowerSettings
from authorcli.runtime.arrays import Ints
from authorcli.runtime.hashing import PADDING

Pooling: TypeAlias = Callable[[Tensor, Tensor, Ints, Ints], Tensor]
"""The `max_over_windows` of `fast_step` or of `gpu_step`."""

_EMBEDDING_SCALE = 0.3
_MAX_SHORTCUT_RANK = 64


class Embedding(nn.Module):
    """Padding embeds as zero."""

    def __init__(self, size: int, dimension: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(_EMBEDDING_SCALE * torch.randn(size, dimension))
        self.vectors.data[PADDING] = 0

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.vectors, PADDING)


class PathEmbedding(Embedding):
    """Equation 1: a path is Σ_j token_j ∘ position_j. Without position vectors, a plain sum."""

    def __init__(self, size: int, dimension: int, depth: int, position_vectors: bool) -> None:
        super().__init__(size, dimension)
        positions = (torch.randn if position_vectors else torch.ones)(depth, dimension)
        self.positions = nn.Parameter(positions, requires_grad=position_vectors)

    def forward(self, ids: Tensor) -> Tensor:
        """From [path, depth] label ids to [path, dimension]."""
        # Paths share most of their (token, position) pairs, so each product is taken once.
        products = (self.vectors[:, None] * self.positions).flatten(0, 1)
        paths, places = torch.nonzero(ids != PADDING, as_tuple=True)
        starts = torch.searchsorted(paths.contiguous(), torch.arange(len(ids), device=ids.device))
        pairs = ids[paths, places] * len(self.positions) + places
        return nn.functional.embedding_bag(pairs, products, starts, mode="sum")


class Tower(nn.Module):
    """Equations 2–4: convolve at each width, apply ReLU, and take the maximum over time."""

    def __init__(self, embedding: Embedding, settings: TowerSettings) -> None:
        super().__init__()
        self.embedding = embedding
        shapes = [(settings.maps, width, settings.dimension) for width in settings.widths]
        self.filters = nn.ParameterList(
            torch.empty(shape).uniform_(-1, 1) / (shape[1] * shape[2]) ** 0.5 for shape in shapes
        )
        self.bias = nn.Parameter(torch.zeros(settings.maps * len(shapes)))

    def forward(self, ids: Ints, spellings: Ints | None, pool: Pooling) -> Tensor:
        """`ids[text, time]` is padded at the end. `spellings` gives each path id its labels."""
        distinct, rows = np.unique(np.append(ids, PADDING), return_inverse=True)
        units = distinct if spellings is None else spellings[distinct]
        table = self.embedding(torch.from_numpy(units).to(self.bias.device))
        rows, lengths = rows[:-1].reshape(ids.shape), np.count_nonzero(ids, axis=1)
        maxima = [pool(table, filters, rows, lengths) for filters in self.filters]
        # Bias and ReLU are monotonic, so they can be applied after the maximum.
        return (torch.cat(maxima, dim=1) + self.bias).relu()


class Shortcut(nn.Module):
    """Our addition: each unit also votes directly, so frequency counts as well as presence."""

    def __init__(self, size: int, authors: int, gain: float) -> None:
        super().__init__()
        rank = min(authors, _MAX_SHORTCUT_RANK)
        self.votes = nn.Parameter(torch.zeros(size, rank))
        projection = gain * nn.init.orthogonal_(torch.empty(rank, authors))
        self.projection = nn.Parameter(projection, requires_grad=False)

    def forward(self, ids: Ints) -> Tensor:
        units = torch.from_numpy(ids).to(self.votes.device)
        total = nn.functional.embedding_bag(units, self.votes, mode="sum", padding_idx=PADDING)
        return total / (units != PADDING).sum(dim=1, keepdim=True).sqrt() @ self.projection


class SyntaxCnn(nn.Module):
    def __init__(self, encoder: CnnEncoder, settings: SyntaxCnnSettings, authors: int) -> None:
        super().__init__()
        self.towers: dict[str, Tower] = {}
        self.shortcuts: dict[str, Shortcut] = {}
        for name, tower in settings.towers.items():
            size = len(encoder.vocabularies[name])
            embedding = (
                PathEmbedding(size, tower.dimension, encoder.depth, settings.position_vectors)
                if name == SYNTAX
                else Embedding(size, tower.dimension)
            )
            self.towers[name] = Tower(embedding, tower)
            self.add_module(name, self.towers[name])
            if settings.shortcut_gain and name != SYNTAX:
                self.shortcuts[name] = Shortcut(size, authors, settings.shortcut_gain)
                self.add_module(f"{name}_shortcut", self.shortcuts[name])
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(sum(len(each.bias) for each in self.towers.values()), authors)

    def forward(self, batch: Mapping[str, Ints], path_labels: Ints, pool: Pooling) -> Tensor:
        """Equation 5's score for each text and author."""
        return self.classify(self.style(batch, path_labels, pool), batch)

    def style(self, batch: Mapping[str, Ints], path_labels: Ints, pool: Pooling) -> Tensor:
        """The paper's m̄: every tower's maxima, side by side."""
        maxima = [
            tower(batch[name], path_labels if name == SYNTAX else None, pool)
            for name, tower in self.towers.items()
        ]
        return torch.cat(maxima, dim=1)

    def classify(self, style: Tensor, batch: Mapping[str, Ints]) -> Tensor:
        scores: Tensor = self.output(self.dropout(style))
        return sum((shortcut(batch[name]) for name, shortcut in self.shortcuts.items()), scores)
