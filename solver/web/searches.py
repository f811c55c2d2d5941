"""A fixed set of engines with a short queue, which bounds the server's memory and threads."""

import asyncio
import queue
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import solver
from solver.web.limits import QUEUE_PER_SEARCH, Limits

T = TypeVar("T")
Job = Callable[[solver.Engine, threading.Event], T]


class Unavailable(Exception):
    """The search was not run, and may be asked for again."""


class Searches:
    """Runs jobs on worker threads. Call its methods on the event loop."""

    def __init__(self, limits: Limits) -> None:
        self._capacity = limits.searches * (1 + QUEUE_PER_SEARCH)
        self._workers = ThreadPoolExecutor(limits.searches, thread_name_prefix="search")
        # Last in, first out, so that a lone client gets back the table that it has just filled.
        self._idle: queue.LifoQueue[solver.Engine] = queue.LifoQueue()
        for _ in range(limits.searches):
            self._idle.put(solver.Engine(memory=limits.memory))
        self._instant = solver.Engine(memory=1)
        self._cancels: set[threading.Event] = set()

    async def run(
        self, job: Job[T], client_left: Callable[[], Coroutine[Any, Any, None]], *, instant: bool
    ) -> T:
        cancel = threading.Event()
        if instant:
            # Done sooner than it could be handed to a thread, so it never waits for one.
            return job(self._instant, cancel)
        if len(self._cancels) >= self._capacity:
            raise Unavailable("the server is busy: its queue of searches is full")
        self._cancels.add(cancel)
        answer = asyncio.get_running_loop().run_in_executor(self._workers, self._work, job, cancel)
        left = asyncio.create_task(client_left())
        try:
            either: list[asyncio.Future[Any]] = [answer, left]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise Unavailable("the client left")
            return answer.result()
        finally:
            cancel.set()
            answer.cancel()
            left.cancel()
            self._cancels.remove(cancel)

    def close(self) -> None:
        """Makes every search answer now with its best so far, and takes no more."""
        self._capacity = 0
        for cancel in self._cancels:
            cancel.set()

    def _work(self, job: Job[T], cancel: threading.Event) -> T:
        engine = self._idle.get()
        try:
            return job(engine, cancel)
        finally:
            self._idle.put(engine)
