"""Workers on this machine."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from loky import BrokenProcessPool, ProcessPoolExecutor

from authorcli.errors import AuthorcliError
from authorcli.runtime.jobs import PickledJob, Pool

_ONE_THREAD = {f"{each}_NUM_THREADS": "1" for each in ("OMP", "OPENBLAS", "MKL")}
# By default loky takes growth of 300 MB for a leak and restarts the worker. Our caches exceed that.
_ENVIRONMENT = {**_ONE_THREAD, "VECLIB_MAXIMUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9"}
_IDLE_SECONDS = 120
_job: PickledJob


@contextmanager
def processes(size: int, job: PickledJob) -> Iterator[Pool]:
    executor = ProcessPoolExecutor(
        size,
        timeout=_IDLE_SECONDS,
        initializer=_settle_in,
        initargs=(job, os.getpid()),
        env=_ENVIRONMENT,
    )
    try:
        yield Pool(size, lambda task: executor.submit(_run, task).result)
    except BrokenProcessPool as error:
        raise AuthorcliError(
            "A worker process was killed, as happens when memory runs out; use fewer --jobs."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def _settle_in(job: PickledJob, parent: int) -> None:
    global _job
    _job = job
    # Ctrl-C reaches every process, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Windows never gives an orphan another parent, so there the idle timeout ends it.
    if os.name == "posix":
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def _run(task: Any) -> Any:
    return _job.run(task)
