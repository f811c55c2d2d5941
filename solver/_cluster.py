"""Workers: the one loop that keeps a thread, some processes or a Dask cluster supplied."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from threading import Event
from typing import Any, Protocol, Self, TypeVar

import solver
from solver._errors import InputError

MAX_JOBS = 256
_WATCH_SECONDS = 0.5

_Key = TypeVar("_Key", bound=Hashable)
_Result = TypeVar("_Result")


def check_choice(jobs: int | None, scheduler: str | None) -> None:
    if jobs is not None and scheduler is not None:
        raise InputError("give jobs or a scheduler, not both")
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if scheduler is not None and not scheduler.strip():
        raise InputError("the scheduler's address is empty")


class _Pool(Protocol):
    def threads(self) -> int: ...
    def submit(self, task: Callable[[Event], _Result]) -> Future[_Result]: ...
    def cancel(self, future: Future[Any]) -> None: ...


class _OneThread:
    """Takes one task at a time. The calling thread stays free for Ctrl-C and for reports."""

    def __init__(self, stack: ExitStack) -> None:
        self._executor, self._stop = stack.enter_context(ThreadPoolExecutor(1)), Event()
        stack.callback(lambda: self._stop.set())

    def threads(self) -> int:
        return 1

    def submit(self, task: Callable[[Event], _Result]) -> Future[_Result]:
        self._stop = Event()
        return self._executor.submit(task, self._stop)

    def cancel(self, future: Future[Any]) -> None:
        self._stop.set()


class Workers:
    """`jobs` new processes, the Dask cluster at `scheduler`, or with neither one thread here.

    A context manager. Leaving it cancels the tasks that still run.
    """

    __module__ = "solver"

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        check_choice(jobs, scheduler)
        self._jobs, self._scheduler = jobs, scheduler
        self._is_local = jobs is None and scheduler is None
        self._stack = ExitStack()
        self._futures: dict[Any, Future[Any]] = {}
        self._pool: _Pool

    def __enter__(self) -> Self:
        if self._is_local:
            self._pool = _OneThread(self._stack)
            return self
        try:
            connect = solver._dask.connect  # loads Dask, which is an optional extra
        except ImportError:
            raise OSError(
                "--jobs and --scheduler need Dask: "
                "in the project's folder, pip install '.[cluster]'"
            ) from None
        self._pool = self._stack.enter_context(connect(self._jobs, self._scheduler))
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

    @property
    def running(self) -> list[Any]:
        """The keys of the tasks that were handed out, and whose results are still to come."""
        return list(self._futures)

    def cancel(self, key: Hashable) -> None:
        """Give up a running task. No result will come for it."""
        self._pool.cancel(self._futures.pop(key))

    def run(
        self,
        waiting: Callable[[], Iterable[tuple[_Key, Callable[[Event], _Result]]]],
        *,
        per_thread: int = 2,
        watch: Callable[[int], object] = lambda threads: None,
    ) -> Iterator[tuple[_Key, _Result]]:
        """Yield each task's key and result as it finishes, until none is running or waiting.

        waiting:    gives the tasks to start next, each after a key of its own. It is called anew
                    after each round of results, and only as many are taken as there is room for.
                    A task is a picklable function of an Event, which is set if it should stop.
        per_thread: the tasks that a thread of Dask may hold. With 2 it never waits for the next.
        watch:      gets the number of threads, at least twice a second.
        """
        finished = Event()
        while True:
            threads, tasks = self._pool.threads(), waiting()
            # With no workers yet, one waiting task lets an adaptive cluster know to start some.
            most = 1 if self._is_local else max(per_thread * threads, 1)
            for key, task in islice(tasks, max(most - len(self._futures), 0)):
                self._futures[key] = self._pool.submit(task)
                self._futures[key].add_done_callback(lambda _: finished.set())
            if not self._futures:
                return
            watch(threads)
            finished.wait(_WATCH_SECONDS)
            finished.clear()
            for key in self.running:
                if key in self._futures and self._futures[key].done():
                    yield key, self._futures.pop(key).result()
