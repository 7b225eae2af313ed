"""The Syntax-CNN written the obvious way, on padded `Conv1d`: the fast step's oracle and peer."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from authorcli.methods.syntax_cnn.network import PathEmbedding, SyntaxCnn
from authorcli.runtime.arrays import Ints


def plain_scores(network: SyntaxCnn, batch: Mapping[str, Ints], path_labels: Ints) -> Tensor:
    """Uses the network's parameters and none of its code."""
    features, device = [], network.output.weight.device
    for name, tower in network.towers.items():
        ids = torch.from_numpy(batch[name]).long().to(device)
        if isinstance(tower.embedding, PathEmbedding):
            labels = torch.from_numpy(path_labels).long().to(device)[ids]
            tokens = nn.functional.embedding(labels, tower.embedding.vectors, padding_idx=0)
            embedded = (tokens * tower.embedding.positions).sum(dim=2)
        else:
            embedded = nn.functional.embedding(ids, tower.embedding.vectors, padding_idx=0)
        lengths = (ids != 0).sum(dim=1)
        for filters, bias in zip(tower.filters, tower.bias.chunk(len(tower.filters)), strict=True):
            edge = filters.shape[1] - 1
            maps = torch.conv1d(
                embedded.transpose(1, 2), filters.transpose(1, 2), bias, padding=edge
            ).relu()
            real = torch.arange(maps.shape[2], device=device) < (lengths + edge)[:, None, None]
            features.append((maps * real).max(dim=2).values)
    style = network.dropout(torch.cat(features, dim=1))
    scores = nn.functional.linear(style, network.output.weight, network.output.bias)
    for name, shortcut in network.shortcuts.items():
        ids = torch.from_numpy(batch[name]).long().to(device)
        votes = nn.functional.embedding(ids, shortcut.votes, padding_idx=0).sum(dim=1)
        scores = scores + votes @ shortcut.projection / (ids != 0).sum(dim=1, keepdim=True).sqrt()
    return scores
