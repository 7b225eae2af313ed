"""Convolution and max-over-time for a GPU, in mixed precision.

Only each filter's winning window matters. So the windows are searched in half precision, without
gradients and in buckets of like length, and the winners alone are recomputed in full precision.
Nothing then needs a backward convolution, or a scaled loss.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import conv1d, embedding, pad

from authorcli.runtime.arrays import Ints
from authorcli.runtime.workers import padded_batches

_BUCKET_WINDOWS = 1 << 15
_LENGTH_STEP = 32  # cuDNN plans anew for every shape.


def max_over_windows(
    table: Tensor, filters: Tensor, rows: Ints, lengths: Ints, search: torch.dtype = torch.float16
) -> Tensor:
    """As `fast_step.max_over_windows`, except that of two nearly tied windows either may win."""
    width = filters.shape[1]
    windows = lengths + width - 1
    padded = np.pad(rows, ((0, 0), (width - 1, width - 1 + _LENGTH_STEP)))
    units = torch.from_numpy(padded).to(table.device)
    winners = _find_winners(table.detach().to(search), filters.detach().to(search), units, windows)
    places = winners[..., None] + torch.arange(width, device=table.device)
    chosen = units.gather(1, places.flatten(1)).view_as(places)
    return (embedding(chosen, table) * filters).sum(dim=(2, 3))


def _find_winners(table: Tensor, filters: Tensor, units: Tensor, windows: Ints) -> Tensor:
    """Where each text's best window for each filter starts."""
    maps, width, _ = filters.shape
    # Tensor cores want the channels in multiples of eight.
    table, filters = (pad(each, (0, -each.shape[-1] % 8)) for each in (table, filters))
    winners = units.new_empty((len(units), maps))
    counts = torch.from_numpy(windows).to(units.device)
    for bucket in padded_batches(range(len(units)), windows.item, _BUCKET_WINDOWS):
        longest = -(-windows.item(bucket[-1]) // _LENGTH_STEP) * _LENGTH_STEP
        texts = torch.tensor(bucket, device=units.device)
        embedded = embedding(units[texts, : longest + width - 1], table)
        responses = conv1d(embedded.transpose(1, 2), filters.transpose(1, 2))
        # Windows that only the padding made must never win.
        outside = torch.arange(longest, device=units.device) >= counts[texts, None, None]
        winners[texts] = responses.masked_fill_(outside, -torch.inf).argmax(dim=2)
    return winners
