"""Workers behind a Dask scheduler. Evidence leaves this machine only over TLS, unless allowed."""

import ipaddress
import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any

from authorcli.errors import AuthorcliError
from authorcli.runtime.jobs import PickledJob, Pool

try:
    import distributed
    from distributed.comm.addressing import get_address_host, normalize_address
except ImportError as missing:
    raise AuthorcliError(
        "--scheduler needs Dask; install authorcli with its extra, as `pip install '.[dask]'`."
    ) from missing

_CONNECT_SECONDS, _WORKER_SECONDS, _POLL_SECONDS = 10, 60, 5


def check_address(address: str, allow_unencrypted: bool) -> None:
    try:
        is_private = normalize_address(address).startswith("tls://") or _is_loopback(address)
    except ValueError as error:
        raise AuthorcliError(
            f"'{address}' is not a Dask address; give one such as tls://HOST:8786."
        ) from error
    if not (is_private or allow_unencrypted):
        raise AuthorcliError(
            f"Texts would reach {address} unencrypted; use a tls:// address, or give "
            "--allow-unencrypted."
        )


@contextmanager
def cluster(address: str, allow_unencrypted: bool, job: PickledJob) -> Iterator[Pool]:
    """The scheduler keeps each task until it is answered, and reruns those of a lost worker."""
    # Dask would print a traceback beside each error that is reported here.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with _connect(address) as client:
        try:
            yield _pool(client, allow_unencrypted, job)
        except (CancelledError, OSError, distributed.KilledWorker) as error:
            raise AuthorcliError(
                f"The cluster at {address} was lost, or its workers keep dying; check its logs, "
                "and run the command again."
            ) from error


def _connect(address: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    # Dask reports a TLS address without certificates as a TypeError.
    except (OSError, TypeError, ValueError) as error:
        raise AuthorcliError(
            f"The scheduler at {address} cannot be reached; check the address and, for TLS, the "
            "certificates in Dask's distributed.comm.tls settings."
        ) from error


def _pool(client: Any, allow_unencrypted: bool, job: PickledJob) -> Pool:
    _await_workers(client)
    workers = list(client.nthreads())
    for each in workers:
        check_address(each, allow_unencrypted)
    # A worker that joins a plain scheduler later could be anywhere.
    is_anywhere = allow_unencrypted or all(each.startswith("tls://") for each in workers)
    hosts = None if is_anywhere else sorted(set(map(get_address_host, workers)))

    def submit(function: Callable[..., Any], *arguments: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # Dask warns that a model is large.
            return client.submit(function, *arguments, pure=False, workers=hosts)

    job = submit(copy, job)

    def start(task: Any) -> Callable[[], Any]:
        future = submit(PickledJob.run, job, task)
        return lambda: _outcome(client, future)

    return Pool(len(workers), start)


def _outcome(client: Any, future: Any) -> Any:
    while True:
        with suppress(TimeoutError):
            return future.result(_POLL_SECONDS)
        _await_workers(client)


def _await_workers(client: Any) -> None:
    try:
        client.wait_for_workers(1, _WORKER_SECONDS)
    except TimeoutError as error:
        raise AuthorcliError(
            f"The scheduler has had no worker for {_WORKER_SECONDS} seconds; start some."
        ) from error


def _is_loopback(address: str) -> bool:
    """No name is looked up: it could mean another host by the time it is used."""
    host: str = get_address_host(address)
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
