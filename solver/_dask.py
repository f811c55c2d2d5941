"""Reaching a Dask cluster, on this machine or elsewhere, and running our functions on it."""

from __future__ import annotations

import asyncio
import logging
import pickle
import pkgutil
import signal
import sys
import sysconfig
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from typing import Any

from distributed import Client, KilledWorker, LocalCluster, Security, get_worker, rpc
from distributed.comm import CommClosedError, get_address_host_port

import solver
from solver._errors import InputError

Versions = dict[str, str | None]
Task = Callable[[threading.Event], object]

CONNECT_SECONDS = 5
_POLL_SECONDS = 0.1


class ClusterError(OSError):
    """The cluster cannot do the work; the message says why."""


class Cluster:
    def __init__(self, client: Client) -> None:
        self._client = client

    def threads(self) -> int:
        """How many tasks the cluster can run at once, just now."""
        if self._client.status != "running":
            raise ClusterError("lost the connection to the scheduler")
        return sum(self._client.nthreads().values())

    def submit(self, task: Task) -> Any:
        """The future of a task, on a worker with our versions.

        Dask's task is to unpickle ours. So the scheduler sees only bytes and needs no ttt-solver,
        and no bytecode travels, which would crash another version of Python.
        """
        call = pickle.dumps(_Call(task))
        return self._client.submit(pickle.loads, call, key=f"ttt-{uuid.uuid4().hex}")

    def cancel(self, future: Any) -> None:
        future.cancel()


@contextmanager
def connect(jobs: int | None, scheduler: str | None) -> Iterator[Cluster]:
    """The cluster at an address, or else `jobs` new processes on loopback.

    Dask's own failures inside the block come out as ClusterError.
    """
    with ExitStack() as stack:
        for logger in ("distributed", "distributed.client"):  # Dask gives each its own level
            stack.enter_context(_silenced(logger))
        if scheduler is None:
            client = _start_local(jobs or 1, stack)
        else:
            client = _join(scheduler.strip(), stack)
        try:
            if scheduler is not None:
                _check_workers(client)
            yield Cluster(client)
        except (ImportError, AttributeError):  # from a worker that joined later, without our code
            _check_workers(client)
            raise
        except KilledWorker as error:
            raise ClusterError(
                f"one task lost {error.allowed_failures + 1} workers in a row; "
                "they may be short of memory"
            ) from None
        except (CancelledError, CommClosedError):
            raise ClusterError("lost the connection to the scheduler") from None


class _Call:
    def __init__(self, task: Task) -> None:
        self._task = pickle.dumps(task)  # unpacked only once the versions agree

    def __reduce__(self) -> tuple[object, ...]:
        return _run_on_worker, (_versions(), self._task)


def _run_on_worker(wanted: Versions, task: bytes) -> object:
    """Dask cannot interrupt a running task. It only marks it as cancelled, whether the client
    withdrew it or died, so a thread watches for that mark.
    """
    worker = get_worker()
    _compare(worker.address, _versions(), wanted)
    status = worker.state.tasks[worker.get_current_task()]
    cancel = threading.Event()

    def watch() -> None:
        while not cancel.wait(_POLL_SECONDS):
            if status.state == "cancelled":
                cancel.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        result = pickle.loads(task)(cancel)
        if cancel.is_set():  # Dask may yet want the task again, and this result was cut short
            raise InterruptedError("the task was cancelled")
        return result
    finally:
        cancel.set()


def _versions() -> Versions:
    return {"Python": sysconfig.get_python_version(), "ttt-solver": solver.__version__}


def _check_workers(client: Client) -> None:
    """Ask through the standard library alone, which any worker has."""
    # A worker that dies just now is left out: it will run nothing.
    packages = client.run(pkgutil.resolve_name, "solver:__version__", on_error="ignore")
    for address, python in client.run(sysconfig.get_python_version, on_error="ignore").items():
        _compare(address, {"Python": python, "ttt-solver": packages.get(address)}, _versions())


def _compare(address: str, found: Versions, wanted: Versions) -> None:
    for name, version in wanted.items():
        if found.get(name) != version:
            has = f"{name} {found[name]}" if found.get(name) else f"no {name}"
            raise ClusterError(f"the worker at {address} has {has}, but needs version {version}")


def _start_local(jobs: int, stack: ExitStack) -> Client:
    with _children_deaf_to_ctrl_c():
        cluster = LocalCluster(
            n_workers=jobs,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # Without a dashboard Dask still serves its health routes, by default on port 8787.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            memory_limit=0,  # our tables have a fixed size, and Dask would pause a worker over them
            preload="import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)",
            silence_logs=logging.CRITICAL,
        )
        stack.enter_context(cluster)
    client = Client(cluster, set_as_default=False)
    stack.callback(client.close)
    return client


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """A terminal interrupts the workers too, and each would print a traceback.

    They ignore it once they run. Until then they inherit this block's mask, where there are masks.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would clear the mask
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _join(address: str, stack: ExitStack) -> Client:
    try:
        _, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        port = 0
    if not 0 < port < 1 << 16:
        raise InputError(f"a scheduler's address looks like tcp://HOST:8786, not {address!r}")
    _expect_scheduler(address)
    client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    stack.callback(client.close)
    return client


def _expect_scheduler(address: str) -> None:
    """Client's own timeout leaves out the handshake, so on a silent port it would wait for ever."""
    security = Security().get_connection_args("client")
    if address.startswith("tls://") and not security["ssl_context"]:
        raise InputError(f"{address} needs certificates: set distributed.comm.tls in Dask's config")

    async def ask() -> Any:
        async with asyncio.timeout(CONNECT_SECONDS), rpc(address, connection_args=security) as peer:
            return (await peer.identity())["type"]

    with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already has an event loop
        kind = thread.submit(asyncio.run, ask())
        if kind.exception() or kind.result() == "Worker":
            raise ClusterError(
                f"no Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds"
            ) from kind.exception()


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    """Dask logs a traceback for each fault that it survives or that we report in one line."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
