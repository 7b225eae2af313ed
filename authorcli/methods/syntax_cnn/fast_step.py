"""Convolution and max-over-time on a CPU, exactly, without convolving the text.

A filter's response to a window is a sum of one term per position, and each term depends only on
which unit stands there. So project just the batch's distinct units through the filters, add up
rows to find each filter's winning window, and send gradients through the winners alone.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import conv2d

from authorcli.runtime.arrays import Floats, Ints

_WORTH_THREADS = 120_000_000  # Additions. Smaller searches gain too little to repay compiling.
_BLOCK_MAPS = 64  # Keeps a block's projections in the processor's cache.


def max_over_windows(table: Tensor, filters: Tensor, rows: Ints, lengths: Ints) -> Tensor:
    """The maximum response of `filters[map, position]` to `table[rows[text]]`, per text and map.

    `table[0]` must be zero: it pads both edges of each text, as in the paper's Equation 2.
    """
    edge = filters.shape[1] - 1
    padded = np.pad(rows, ((0, 0), (edge, edge)))
    maxima: Tensor = _MaxOverWindows.apply(table, filters, padded, lengths + edge)  # type: ignore[no-untyped-call]
    return maxima


class _MaxOverWindows(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, filters: Tensor, rows: Ints, windows: Ints) -> Tensor:
        search = _searcher(additions=int(windows.sum()) * filters.shape[0] * filters.shape[1])
        blocks = []
        for block in torch.split(filters.detach(), _BLOCK_MAPS):
            projected = _project(table.detach(), block.transpose(0, 1).flatten(0, 1))
            by_position = projected.view(len(table), -1, len(block)).numpy()
            shape = (len(rows), len(block))
            blocks.append((np.full(shape, -np.inf, by_position.dtype), np.zeros(shape, np.int32)))
            search(by_position, rows, windows, *blocks[-1])
        maxima, winners = (np.concatenate(parts, axis=1) for parts in zip(*blocks, strict=True))
        context.save_for_backward(table, filters)
        context.rows, context.winners = rows, winners
        return torch.from_numpy(maxima)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None]:
        tensors = (*context.saved_tensors, gradient)
        table, filters, scales = (each.detach().contiguous().numpy() for each in tensors)
        table, filters = _gradients(table, filters, scales, context.rows, context.winners)
        return torch.from_numpy(table), torch.from_numpy(filters), None, None


def _project(table: Tensor, vectors: Tensor) -> Tensor:
    """`table @ vectors.T`. As a convolution it goes to oneDNN, which is much faster on AMD."""
    image = table[None, :, None].permute(0, 3, 1, 2)
    return conv2d(image, vectors[..., None, None]).permute(0, 2, 3, 1).contiguous()


def _searcher(additions: int) -> Callable[[Floats, Ints, Ints, Floats, Ints], None]:
    threads = torch.get_num_threads()
    if threads == 1 or additions < _WORTH_THREADS:
        return _search
    numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))  # type: ignore[attr-defined]
    torch.set_num_threads(threads)  # Starting numba's threads changes it, if they share OpenMP.
    return _search_in_parallel


@numba.njit(cache=True, nogil=True)
def _search(projected: Floats, rows: Ints, windows: Ints, maxima: Floats, winners: Ints) -> None:
    _, width, maps = projected.shape
    response = np.empty(maps, projected.dtype)
    for text in range(len(rows)):
        best, winner = maxima[text], winners[text]
        for start in range(windows[text]):
            unit = rows[text, start]
            for each in range(maps):
                response[each] = projected[unit, 0, each]
            for position in range(1, width):
                unit = rows[text, start + position]
                for each in range(maps):
                    response[each] += projected[unit, position, each]
            # Far into a text, most windows win for no filter, and then nothing need be written.
            wins = 0
            for each in range(maps):
                wins |= response[each] > best[each]
            for each in range(maps if wins else 0):
                better = response[each] > best[each]
                winner[each] = np.int32(start) if better else winner[each]
                best[each] = response[each] if better else best[each]


@numba.njit(cache=True, nogil=True, parallel=True)
def _search_in_parallel(
    projected: Floats, rows: Ints, windows: Ints, maxima: Floats, winners: Ints
) -> None:
    for text in numba.prange(len(rows)):
        one = slice(text, text + 1)
        _search(projected, rows[one], windows[one], maxima[one], winners[one])


@numba.njit(cache=True, nogil=True, fastmath={"contract"})
def _gradients(
    table: Floats, filters: Floats, gradient: Floats, rows: Ints, winners: Ints
) -> tuple[Floats, Floats]:
    table_gradient, filter_gradient = np.zeros_like(table), np.zeros_like(filters)
    maps, width, dimension = filters.shape
    for each in range(maps):
        for text in range(len(rows)):
            scale = gradient[text, each]
            if scale == 0:
                continue
            for position in range(width):
                row = rows[text, winners[text, each] + position]
                source, target = table[row], filter_gradient[each, position]
                for axis in range(dimension):
                    target[axis] += scale * source[axis]
                source, target = filters[each, position], table_gradient[row]
                for axis in range(dimension):
                    target[axis] += scale * source[axis]
    return table_gradient, filter_gradient
