"""Dividing a stream of work into batches, and running a job on them in order, a few at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from authorcli.errors import AuthorcliError
from authorcli.runtime.jobs import TASKS_PER_WORKER, Pool, pickled

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASK_CHARACTERS = 50_000
_WORTH_A_WORKER = 150_000  # Characters that take longer to parse than a worker takes to start.
Item = TypeVar("Item")


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    """`None` means every core."""
    scheduler: str | None = None
    allow_unencrypted: bool = False

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise AuthorcliError(f"jobs is {self.jobs}; give 1 or more, or None for every core.")
        if self.scheduler:
            from authorcli.runtime.cluster import check_address

            check_address(self.scheduler, self.allow_unencrypted)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker starts no workers of its own."""
        return Workers, (1,)

    @property
    def cores(self) -> int:
        from loky import cpu_count

        return self.jobs or int(cpu_count())

    def map(
        self, job: Callable[[Task], Outcome], tasks: Iterable[Task], cost: Callable[[Task], int]
    ) -> Iterator[Outcome]:
        """`cost` is in characters to parse. Workers start only once there is enough to do."""
        stream, reach = iter(tasks), TASKS_PER_WORKER * (self.jobs or os.cpu_count() or 1)
        ahead = deque(islice(stream, reach))
        while ahead and not (pool := self._pool(job, list(map(cost, ahead)), len(ahead) == reach)):
            yield job(ahead.popleft())
            ahead.extend(islice(stream, 1))
        if ahead and pool:
            with pool as opened:
                yield from opened.in_order(chain(ahead, stream))

    def _pool(
        self, job: Callable[[Any], Any], costs: list[int], may_be_more: bool
    ) -> AbstractContextManager[Pool] | None:
        if self.scheduler and any(costs):
            from authorcli.runtime.cluster import cluster

            return cluster(self.scheduler, self.allow_unencrypted, pickled(job, is_remote=True))
        useful = min(sum(costs) // _WORTH_A_WORKER, len(costs) - costs.count(0))
        if useful < 2 or self.cores < 2:
            return None
        from authorcli.runtime.processes import processes

        size = self.cores if may_be_more and costs[-1] else min(useful, self.cores)
        return processes(size, pickled(job, is_remote=False))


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
