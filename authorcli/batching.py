"""Grouping a stream into batches of about equal work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batches(
    items: Iterable[Item], size: Callable[[Item], int], budget: int
) -> Iterator[list[Item]]:
    """Consecutive items; a batch closes with the item that takes it to `budget`."""
    batch, spent = [], 0
    for item in items:
        batch.append(item)
        spent += size(item)
        if spent >= budget:
            yield batch
            batch, spent = [], 0
    if batch:
        yield batch


def padded_batches(
    items: Iterable[Item], size: Callable[[Item], int], budget: int
) -> Iterator[list[Item]]:
    """Items of like size together, smallest first, up to `budget` once padded to the largest."""
    batch: list[Item] = []
    for item in sorted(items, key=size):
        if batch and (len(batch) + 1) * size(item) > budget:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
