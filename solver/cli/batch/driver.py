"""Handing out rows in chunks, to this process or to a Dask cluster."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from solver._cluster import connect, submit, thread_count
from solver.cli.batch.labels import CHUNK_SECONDS, Job, Labelled, label, label_on_worker
from solver.cli.batch.rows import Row
from solver.cli.batch.saved import SavedChunks

MAX_CHUNK_ROWS = 2000
CHUNKS_PER_THREAD = 2  # one being solved, and one waiting so that the thread never does
_POLL_SECONDS = 2.0


class Chunk(NamedTuple):
    start: int  # the index of the first row; the others follow it without a gap
    rows: list[Row]


class Backlog:
    """The rows still to answer.

    A row takes from microseconds to minutes, so chunks are sized by the pace of the last one.
    """

    def __init__(self, rows: Iterator[Row], finished: Iterable[range]) -> None:
        self._unread = _outside(rows, deque(finished))
        self._waiting: deque[tuple[int, Row]] = deque()
        self._chunk_rows = 1

    def take(self) -> Chunk | None:
        if not self._peek():
            return None
        chunk = Chunk(self._waiting[0][0], [])
        while len(chunk.rows) < self._chunk_rows and (following := self._peek()):
            if following[0] != chunk.start + len(chunk.rows):
                break
            chunk.rows.append(self._waiting.popleft()[1])
        return chunk

    def settle(self, chunk: Chunk, labelled: Labelled) -> None:
        """Take back the rows that there was no time for."""
        self._waiting.extendleft(reversed([*enumerate(chunk.rows, chunk.start)][labelled.size :]))
        # Aiming at half of the allowance lets most chunks finish.
        in_time = int(labelled.size * CHUNK_SECONDS / 2 / max(labelled.seconds, 1e-6))
        self._chunk_rows = max(1, min(in_time, 4 * self._chunk_rows, MAX_CHUNK_ROWS))

    def _peek(self) -> tuple[int, Row] | None:
        if not self._waiting and (following := next(self._unread, None)):
            self._waiting.append(following)
        return self._waiting[0] if self._waiting else None


def run_here(
    job: Job, backlog: Backlog, saved: SavedChunks, advance: Callable[[int], object]
) -> None:
    while chunk := backlog.take():
        advance(_keep(chunk, label(job, chunk.rows), backlog, saved))


def run_on_cluster(
    job: Job,
    backlog: Backlog,
    saved: SavedChunks,
    advance: Callable[[int], object],
    jobs: int | None,
    scheduler: str | None,
) -> None:
    in_flight: dict[Any, Chunk] = {}
    finished: SimpleQueue[Any] = SimpleQueue()
    with connect(jobs, scheduler) as client:
        threads = None
        while True:
            had, threads = threads, thread_count(client)
            if not threads and had != 0:
                print("The cluster has no workers; waiting for one", file=sys.stderr)
            while len(in_flight) < CHUNKS_PER_THREAD * max(threads, 1) and (
                chunk := backlog.take()
            ):
                future = submit(client, label_on_worker, job, chunk.rows)
                future.add_done_callback(finished.put)
                in_flight[future] = chunk
            if not in_flight:
                return
            for future in _drain(finished):
                advance(_keep(in_flight.pop(future), Labelled(*future.result()), backlog, saved))


def _keep(chunk: Chunk, labelled: Labelled, backlog: Backlog, saved: SavedChunks) -> int:
    saved.add(chunk.start, labelled)
    backlog.settle(chunk, labelled)
    return labelled.size


def _drain(finished: SimpleQueue[Any]) -> list[Any]:
    """Wait a while for a future to finish, and give all that have."""
    try:
        first = finished.get(timeout=_POLL_SECONDS)
    except Empty:
        return []
    return [first, *(finished.get() for _ in range(finished.qsize()))]


def _outside(rows: Iterator[Row], finished: deque[range]) -> Iterator[tuple[int, Row]]:
    for index, row in enumerate(rows):
        while finished and finished[0].stop <= index:
            finished.popleft()
        if not finished or index not in finished[0]:
            yield index, row
