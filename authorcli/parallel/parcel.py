"""A job on its way to a worker, which unpacks it once and runs it on many tasks."""

import io
import pickle
import threading
import traceback
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.version import VERSION

# Dask may give a worker several threads, and spaCy's pipelines are not made for that.
_ONE_AT_A_TIME = threading.Lock()


class StaysHere:
    """A place on this machine's disk. A worker on another machine gets `None` instead."""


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


class Parcel:
    def __init__(self, packed: bytes, version: str) -> None:
        self._packed, self._version = packed, version

    def __reduce__(self) -> tuple[Any, ...]:
        return Parcel, (self._packed, self._version)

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


def pack(job: Callable[[Any], Any], is_remote: bool) -> Parcel:
    packed = io.BytesIO()
    _Packer(packed, is_remote).dump(job)
    return Parcel(packed.getvalue(), VERSION)
