"""Handing out rows in chunks, to this process or to a Dask cluster."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from threading import Event

from solver import Workers
from solver.cli.batch.labels import CHUNK_SECONDS, Job, Labelled, label
from solver.cli.batch.rows import Row
from solver.cli.batch.saved import SavedChunks

MAX_CHUNK_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Chunk:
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


def work_through(backlog: Backlog, job: Job, workers: Workers, saved: SavedChunks) -> Iterator[int]:
    """Answer and save every row. Yields the size of each finished chunk."""
    had_threads = True

    def waiting() -> Iterator[tuple[Chunk, Callable[[Event], Labelled]]]:
        return ((chunk, partial(label, job, chunk.rows)) for chunk in iter(backlog.take, None))

    def watch(threads: int) -> None:
        nonlocal had_threads
        if had_threads and not threads:
            print("The cluster has no workers; waiting for one", file=sys.stderr)
        had_threads = threads > 0

    for chunk, labelled in workers.run(waiting, watch=watch):
        saved.add(chunk.start, labelled)
        backlog.settle(chunk, labelled)
        yield labelled.size


def _outside(rows: Iterator[Row], finished: deque[range]) -> Iterator[tuple[int, Row]]:
    for index, row in enumerate(rows):
        while finished and finished[0].stop <= index:
            finished.popleft()
        if not finished or index not in finished[0]:
            yield index, row
