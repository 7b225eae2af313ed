"""Workers that are ready for a job's tasks, wherever they are."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

TASKS_PER_WORKER = 4


class Pool(NamedTuple):
    size: int
    start: Callable[[Any], Callable[[], Any]]
    """Starts a task, and returns the function that waits for it."""

    def in_order(self, tasks: Iterator[Any]) -> Iterator[Any]:
        """Only a few tasks are read ahead, so memory stays flat."""
        running = deque(map(self.start, islice(tasks, TASKS_PER_WORKER * self.size)))
        while running:
            outcome = running.popleft()()
            if isinstance(outcome, Exception):
                raise outcome
            running.extend(map(self.start, islice(tasks, 1)))
            yield outcome
