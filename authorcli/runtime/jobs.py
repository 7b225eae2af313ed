"""A job on its way to the workers, and the pool of workers that runs its tasks."""

import io
import pickle
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.runtime.version import VERSION

# Dask may give a worker several threads, and spaCy's pipelines are not made for that.
_ONE_AT_A_TIME = threading.Lock()
TASKS_PER_WORKER = 4


class StaysHere:
    """Marks an object that uses the local disk. A cluster's workers get `None` in its place."""


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, is_remote: bool) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._is_remote = is_remote

    def reducer_override(self, value: Any) -> Any:
        if self._is_remote and isinstance(value, StaysHere):
            return type(None), ()
        if isinstance(value, np.memmap) and not self._is_remote:
            return np.load, (value.filename, "r")
        return NotImplemented


class PickledJob:
    def __init__(self, packed: bytes, version: str) -> None:
        self._packed, self._version = packed, version

    def __reduce__(self) -> tuple[Any, ...]:
        return PickledJob, (self._packed, self._version)

    @cached_property
    def _job(self) -> Callable[[Any], Any]:
        if self._version != VERSION:
            raise AuthorcliError(
                f"A worker has authorcli {VERSION}; install {self._version} on every worker."
            )
        job: Callable[[Any], Any] = pickle.loads(self._packed)
        return job

    def run(self, task: Any) -> Any:
        """An error is returned: Dask would log a failed task's text on the worker."""
        try:
            with _ONE_AT_A_TIME:
                return self._job(task)
        except Exception as error:
            error.add_note(traceback.format_exc())
            return error


def pickled(job: Callable[[Any], Any], is_remote: bool) -> PickledJob:
    packed = io.BytesIO()
    _Packer(packed, is_remote).dump(job)
    return PickledJob(packed.getvalue(), VERSION)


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
