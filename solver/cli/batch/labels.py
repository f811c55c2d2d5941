"""Answering one chunk of rows. This is all that runs on a worker."""

from __future__ import annotations

import pickle
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import solver
from solver.cli.batch.rows import Row
from solver.cli.batch.writers import Writer
from solver.cli.cluster import task_cancellation

# A chunk is handed back after this long, finished or not, so that a kill loses little.
CHUNK_SECONDS = 1.0


@dataclass(frozen=True)
class Job:
    search: dict[str, Any]  # the keywords of solver.solve
    writer: Writer


class Labelled(NamedTuple):
    """The answers to the first `size` rows of a chunk."""

    size: int
    output: bytes
    errors: list[tuple[int, str]]  # line and cause
    seconds: float


def label(job: Job, rows: list[Row], cancel: threading.Event | None = None) -> Labelled:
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
            answer = solve(row.position())
        except solver.PositionError as error:
            answer = str(error)
            errors.append((row.line, answer))
        lines.append(job.writer.line(row, answer))
        if time.monotonic() - started > CHUNK_SECONDS or (cancel and cancel.is_set()):
            break
    # JSON can hold half a surrogate pair, which UTF-8 cannot.
    output = "".join(lines).encode(errors="backslashreplace")
    return Labelled(len(lines), output, errors, time.monotonic() - started)


def label_on_worker(work: bytes) -> tuple[Any, ...]:
    """`label` for Dask. In bytes, the rows pass the scheduler without being looked into."""
    job, rows = pickle.loads(work)
    with task_cancellation() as cancel:
        labelled = label(job, rows, cancel)
        if cancel.is_set():
            raise InterruptedError("the chunk was cancelled")  # its last search was cut short
    return tuple(labelled)
