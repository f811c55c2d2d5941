"""solve_many: solving an array of boards in the kernel."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver import UNKNOWN, _kernel
from solver._arrays.boards import Boards
from solver._arrays.progress import Progress, reporting
from solver._arrays.reading import CellRows
from solver._errors import InputError
from solver._limits import limits, resources
from solver._search import Engine

_SECONDS_PER_REPORT = 0.1


@dataclass(frozen=True, eq=False)
class Answers:
    """What `solve_many` found: arrays with a row for each board, seen by the side to move.

    Those about moves need `all_moves`, and have a column for each cell. Cells and distances are
    int16 on a board of more than 127 cells.
    """

    __module__ = "solver"

    value: NDArray[np.int8]
    """1, 0, -1, or `UNKNOWN` where the board is unproven or bad."""
    distance: NDArray[np.int8 | np.int16]
    """Plies to the end, or -1."""
    best_move: NDArray[np.int8 | np.int16]
    """A cell number, or -1."""
    move_values: NDArray[np.int8] | None
    """The value of playing each cell, or `UNKNOWN` where that is unproven or illegal."""
    _faults: NDArray[np.int8]
    move_distances: NDArray[np.int8 | np.int16] | None = None
    """Plies to the end, the move included, or -1."""
    move_scores: NDArray[np.float32] | None = None
    """The expected result of playing each cell, or NaN where that is illegal."""
    _scores: NDArray[np.float32] | None = None  # None where a table proved every row

    # These cost a pass over memory each, which on classic is a tenth of the whole call.
    @cached_property
    def proven(self) -> NDArray[np.bool_]:
        return np.not_equal(self.value, UNKNOWN)

    @cached_property
    def valid(self) -> NDArray[np.bool_]:
        """False for the bad rows that `errors="mark"` let through."""
        return np.equal(self._faults, 0)

    @cached_property
    def score(self) -> NDArray[np.float32]:
        """The value where it is proven, or else an estimate between -1 and 1. NaN in a bad row."""
        if self._scores is not None:
            return self._scores
        return np.where(self.proven, self.value, np.float32("nan"))

    @cached_property
    def legal(self) -> NDArray[np.bool_] | None:
        return None if self.move_scores is None else ~np.isnan(self.move_scores)

    def __len__(self) -> int:
        return len(self.value)

    def __repr__(self) -> str:
        return f"<Answers for {len(self)} boards, {np.count_nonzero(self.proven)} proven>"


def solve_many(
    boards: Boards | ArrayLike,
    game: str | None = None,
    to_move: Any = None,
    board: Any = ...,
    *,
    order: str | None = None,
    marks: object = None,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    threads: int = 1,
    memory: int = 256,
    book: bool = True,
    all_moves: bool = False,
    distance: bool = False,
    errors: Literal["raise", "mark"] = "raise",
    progress: Progress = None,
) -> Answers:
    """Solve `Boards`, or every board of an array: 1 for X, -1 or 2 for O, 0 for empty.

    A board is a row of cells or has the game's shape; without `game`, its size decides.
    `to_move` ("X" or 1, "O" or -1) and `board` (0-8, or None or -1 for a free move) are one value
    or one per row; ultimate needs `board` unless a game is empty or over. The other keywords are
    those of `solve`. Limits hold for each row, and the threads share out the rows and the memory.

    Long work shows a bar on standard error, if that is a terminal. `progress` may be True for a
    bar anywhere, False for none, or a function to call with the rows done and their total.

    A bad row raises a `PositionError` that names it, or with `errors="mark"` is false in `valid`.
    """
    if errors not in ("raise", "mark"):
        raise InputError(f'errors must be "raise" or "mark", not {errors!r}')
    budget = limits(time, nodes, depth)
    memory, threads = resources(memory, threads)
    source: _kernel.Batch | _kernel.Cells
    if isinstance(boards, Boards):
        boards._refuse_keywords(game, to_move, board)
        found, count, source = boards._game, len(boards), boards._batch
        looked_up = _kernel.is_looked_up(found.index, budget, book)
        if looked_up:
            sides = (source.to_move() < 0).view(np.int8)
            source = source.cells().data, sides.data, source.board().data
    else:
        cells = CellRows(boards, game, to_move, board, order, marks)
        found, count, source = cells.game, len(cells), cells.for_kernel
        looked_up = _kernel.is_looked_up(found.index, budget, book)
        if errors == "raise" and not looked_up:  # before hours are spent on the rows above it
            source = Boards._read(cells)._batch

    def by_move(fill: float, dtype: type) -> NDArray[Any] | None:
        return np.full((count, found.size), fill, dtype) if all_moves else None

    whole = np.dtype(found.cell_type).type
    out = np.empty((4, count), whole)
    scores = None if looked_up else np.full(count, np.nan, np.float32)
    moves = by_move(UNKNOWN, np.int8), by_move(-1, whole), by_move(np.nan, np.float32)
    counters = np.zeros(2, np.uint64)  # the rows taken, and the rows done

    def work(engine: Engine, cancel: Event | None) -> None:
        outputs = out, scores, *moves
        request = budget, distance, book, outputs, counters, cancel
        _kernel.solve_rows(engine._searcher, found.index, source, *request)

    with reporting(progress, count, brief=looked_up) as report:
        if count and looked_up:
            work(Engine(memory), None)
        elif count:
            crew = min(threads, count, memory)
            engines = [Engine(memory // crew, threads // crew) for _ in range(crew)]
            _run_together(work, engines, lambda: report(int(counters[1])))

    values, distances, best_moves, faults = out
    values, faults = values.astype(np.int8, copy=False), faults.astype(np.int8, copy=False)
    if errors == "raise" and np.count_nonzero(faults):
        raise cells.error_in(int(np.flatnonzero(faults)[0]))
    move_values, move_distances, move_scores = moves
    return Answers(
        values, distances, best_moves, move_values, faults, move_distances, move_scores, scores
    )


def _run_together(
    work: Callable[[Engine, Event], None], engines: list[Engine], report: Callable[[], object]
) -> None:
    """The calling thread only watches, so Ctrl-C and `report` come on it."""
    cancel = Event()
    with ThreadPoolExecutor(len(engines)) as pool:
        try:
            running = {pool.submit(work, engine, cancel) for engine in engines}
            while running:
                ended, running = wait(running, _SECONDS_PER_REPORT, FIRST_EXCEPTION)
                for each in ended:
                    each.result()
                if running:
                    report()
        finally:
            cancel.set()
