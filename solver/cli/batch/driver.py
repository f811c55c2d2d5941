"""Answering rows in chunks, in this process or on a Dask cluster."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, NamedTuple

import solver
from solver import SavedChunks, Workers
from solver.cli.batch.rows import Hints, Row
from solver.cli.batch.writers import Writer
from solver.cli.options import worded

MAX_CHUNK_ROWS = 2000
# A chunk is handed back after this long, finished or not, so that a kill loses little.
CHUNK_SECONDS = 1.0


class Job(NamedTuple):
    search: dict[str, Any]  # the keywords of solver.solve
    hints: Hints
    writer: Writer


class Labelled(NamedTuple):
    """The answers to the first `size` rows of a chunk."""

    size: int
    output: bytes
    errors: list[tuple[int, str]]  # line and cause
    seconds: float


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
        saved.add(range(chunk.start, chunk.start + labelled.size), labelled.output, labelled.errors)
        backlog.settle(chunk, labelled)
        yield labelled.size


def label(job: Job, rows: list[Row], cancel: Event) -> Labelled:
    """This is all that runs on a worker."""
    started = time.monotonic()
    search: dict[str, Any] = {**job.search, "cancel": cancel}
    solve: Callable[[solver.Position], solver.Result]
    if search["nodes"] is None and search["depth"] is None:
        engine = solver.Engine(memory=search.pop("memory"), threads=search.pop("threads"))
        solve = partial(engine.solve, **search)
    else:
        # These limits promise repeatable answers, so no row may inherit another's table.
        solve = partial(solver.solve, **search)

    lines, errors = [], []
    for row in rows:
        answer: solver.Result | str
        try:
            answer = solve(row.read(job.hints))
        except (solver.PositionError, solver.MoveError) as error:
            answer = worded(error)
            errors.append((row.line, answer))
        lines.append(job.writer.line(row, answer))
        if time.monotonic() - started > CHUNK_SECONDS or cancel.is_set():
            break
    return Labelled(len(lines), _encoded(lines), errors, time.monotonic() - started)


def forget_misread(saved: SavedChunks, rows: Iterator[Row], job: Job) -> int:
    """Drop the saved chunks that are not about these rows, and count the rows that they held.

    Chunks are placed by counting rows, and another version may have read the file otherwise.
    """
    dropped = passed = 0
    for span in saved.ranges():
        ours = list(islice(rows, span.start - passed, span.stop - passed))
        passed = span.stop
        positions = [str(row.position(job.hints) or "") for row in ours]
        unanswered = job.writer.read_back(_encoded(job.writer.line(row, "") for row in ours))
        wanted = list(zip(positions, (others for _, others in unanswered), strict=True))
        if job.writer.read_back(saved.output(span)) != wanted:
            saved.forget(span)
            dropped += len(span)
    return dropped


def _encoded(lines: Iterable[str]) -> bytes:
    # JSON can hold half a surrogate pair, which UTF-8 cannot.
    return "".join(lines).encode(errors="backslashreplace")


def _outside(rows: Iterator[Row], finished: deque[range]) -> Iterator[tuple[int, Row]]:
    for index, row in enumerate(rows):
        while finished and finished[0].stop <= index:
            finished.popleft()
        if not finished or index not in finished[0]:
            yield index, row
