"""Answering one chunk of rows. This is all that runs on a worker."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import solver
from solver.cli.batch.rows import Hints, Row
from solver.cli.batch.writers import Writer

# A chunk is handed back after this long, finished or not, so that a kill loses little.
CHUNK_SECONDS = 1.0
WARNING = "warning: "


@dataclass(frozen=True)
class Job:
    search: dict[str, Any]  # the keywords of solver.solve
    hints: Hints
    writer: Writer


class Labelled(NamedTuple):
    """The answers to the first `size` rows of a chunk."""

    size: int
    output: bytes
    errors: list[tuple[int, str]]  # line and cause, or WARNING and a doubt
    seconds: float


def label(job: Job, rows: list[Row], cancel: threading.Event) -> Labelled:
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
            position, doubt = row.read(job.hints)
            if doubt:
                errors.append((row.line, WARNING + doubt))
            answer = solve(position)
        except (solver.PositionError, solver.MoveError) as error:
            answer = str(error)
            errors.append((row.line, answer))
        lines.append(job.writer.line(row, answer))
        if time.monotonic() - started > CHUNK_SECONDS or cancel.is_set():
            break
    return Labelled(len(lines), encoded(lines), errors, time.monotonic() - started)


def encoded(lines: Iterable[str]) -> bytes:
    # JSON can hold half a surrogate pair, which UTF-8 cannot.
    return "".join(lines).encode(errors="backslashreplace")
