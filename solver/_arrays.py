"""Solving a NumPy array of boards in one call to the kernel."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver import UNKNOWN
from solver._errors import InputError, PositionError
from solver._games import GAMES, game_named
from solver._limits import limits
from solver._position import Position
from solver._search import Engine

_BAD = 99  # stands for an item that means nothing; no mark, side or board has this number
_INFER_SIDE = _FREE_MOVE = -1
_NOT_GIVEN = -2
_MARKS = {".": 0, "X": 1, "x": 1, "O": -1, "o": -1, 0: 0, 1: 1, -1: -1, 2: 2}
_SIDES = {None: _INFER_SIDE, "X": 0, "x": 0, "O": 1, "o": 1, 1: 0, -1: 1, 2: 1}
_BOARDS = {...: _NOT_GIVEN, None: _FREE_MOVE} | {board: board for board in range(-1, 9)}

# Axes of a 9x9 picture: board row, cell row, board column, cell column.
_PICTURE_TO_BOARDS = (0, 1, 3, 2, 4)


@dataclass(frozen=True, eq=False)
class Answers:
    """What `solve_many` found: int8 arrays with one item per board, seen by the side to move."""

    __module__ = "solver"

    value: NDArray[np.int8]
    """1, 0, -1, or `UNKNOWN` where the board is unproven or bad."""
    distance: NDArray[np.int8]
    """Plies to the end, or -1."""
    best_move: NDArray[np.int8]
    """A cell number, or -1."""
    move_values: NDArray[np.int8] | None
    """With `all_moves`, the value of playing each cell, in rows of cell numbers."""
    _faults: NDArray[np.int8]

    # These two cost a pass over memory each, which on classic is a tenth of the whole call.
    @cached_property
    def proven(self) -> NDArray[np.bool_]:
        return np.not_equal(self.value, UNKNOWN)

    @cached_property
    def valid(self) -> NDArray[np.bool_]:
        """False for the bad rows that `errors="mark"` let through."""
        return np.equal(self._faults, 0)

    def __len__(self) -> int:
        return len(self.value)

    def __repr__(self) -> str:
        return f"<Answers for {len(self)} boards, {np.count_nonzero(self.proven)} proven>"


def solve_many(
    boards: ArrayLike,
    game: str | None = None,
    to_move: Any = None,
    board: Any = ...,
    *,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    threads: int = 1,
    memory: int = 256,
    book: bool = True,
    all_moves: bool = False,
    distance: bool = False,
    errors: Literal["raise", "mark"] = "raise",
) -> Answers:
    """Solve every board of an array: 1 for X, -1 or 2 for O, 0 for empty.

    A board is a row of cells or has the game's shape; without `game`, its size decides.
    `to_move` ("X" or 1, "O" or -1) and `board` (0-8, or None or -1 for a free move) are one value
    or one per row; ultimate needs `board` unless a game is empty or over. The other keywords are
    those of `solve`, and limits hold for each row.

    A bad row raises a `PositionError` that names it, or with `errors="mark"` is false in `valid`.
    """
    if errors not in ("raise", "mark"):
        raise InputError(f'errors must be "raise" or "mark", not {errors!r}')
    budget = limits(time, nodes, depth)
    game, rows = _as_rows(boards, game)
    marks = _as_marks(rows)
    sides = _per_row("to_move", to_move, _SIDES, len(rows), '"X" or 1, or "O" or -1')
    forced = _per_row("board", board, _BOARDS, len(rows), "0-8, or None or -1 for a free move")
    if not game_named(game).has_boards and forced.max(initial=_FREE_MOVE) > _FREE_MOVE:
        raise PositionError(f"{game} has no board to play in")
    bad_turns = (sides == _BAD) | (forced == _BAD)
    if bad_turns.any():
        # The kernel marks a row only for its cells, so these rows get cells that it refuses.
        marks = np.where(bad_turns[:, None], np.int8(_BAD), marks)

    engine = Engine(memory=memory, threads=threads)
    out = np.empty((4, len(rows)), np.int8)
    move_values = np.empty(rows.shape, np.int8) if all_moves else None
    if len(rows):
        engine._searcher.solve_rows(
            game_named(game).index,
            marks.data,
            np.where(sides == _BAD, np.int8(_INFER_SIDE), sides).data,
            np.where(forced == _BAD, np.int8(_FREE_MOVE), forced).data,
            budget,
            distance,
            book,
            out.data,
            None if move_values is None else move_values.data,
        )

    values, distances, best_moves, faults = out
    if errors == "raise" and np.count_nonzero(faults):
        row = int(np.flatnonzero(faults)[0])
        side, sent_to = (int(items[row % len(items)]) for items in (sides, forced))
        raise PositionError(f"row {row}: {_why_bad(game, rows[row].tolist(), side, sent_to)}")
    return Answers(values, distances, best_moves, move_values, faults)


def _as_rows(boards: ArrayLike, game: str | None) -> tuple[str, NDArray[Any]]:
    """Name the game, and give each board as a flat row in the order of cell numbers."""
    try:
        array = np.asarray(boards)
    except ValueError:
        raise PositionError("the boards differ in size") from None
    for each in map(game_named, GAMES if game is None else (game,)):
        if array.shape[1:] == each.shape and each.has_boards:
            array = array.reshape(-1, 3, 3, 3, 3).transpose(_PICTURE_TO_BOARDS)
        elif array.shape[1:] not in ((each.size,), each.shape) and array.shape != (0,):
            continue
        return each.name, array.reshape(-1, each.size)
    wanted = "any game" if game is None else f"{game}, which has {each.size} cells"
    raise PositionError(
        f"an array of shape {array.shape} is not a list of boards of {wanted};"
        " write a single board as [board]"
    )


def _as_marks(rows: NDArray[Any]) -> NDArray[Any]:
    """Give the kernel int8 or int64; an array that is either already is not copied."""
    if rows.dtype in (np.int8, np.int64):
        return np.require(rows, requirements=("C", "A"))
    if rows.dtype.kind in "iuf":
        with np.errstate(invalid="ignore"):
            marks = rows.astype(np.int8, order="C")
        marks[marks != rows] = _BAD  # the cast turns 257, 0.5 and NaN into honest marks
        return marks
    if rows.dtype.kind in "UO":
        return _translate(rows, _MARKS)
    raise PositionError(f"boards must hold numbers (1 for X, -1 for O, 0), not {rows.dtype}")


def _per_row(
    name: str, given: Any, codes: dict[Any, int], count: int, expected: str
) -> NDArray[np.int8]:
    if np.ndim(given) == 0:
        code = codes.get(np.asarray(given).item())
        if code is None:
            raise PositionError(f"{name} must be {expected}, not {given!r}")
        return np.array([code], np.int8)
    if np.shape(given) != (count,):
        raise PositionError(f"{name} has shape {np.shape(given)}, but there are {count} boards")
    return _translate(np.asarray(given), codes)


def _translate(items: NDArray[Any], codes: dict[Any, int]) -> NDArray[np.int8]:
    translated = np.full(items.shape, _BAD, np.int8)
    for item, code in codes.items():
        if items.dtype.kind == "O" or isinstance(item, str if items.dtype.kind == "U" else int):
            translated[items == item] = code
    return translated


def _why_bad(game: str, cells: list[Any], side: int, board: int) -> str:
    for cell, item in enumerate(cells):
        if item not in _MARKS:
            return f"cell {cell} holds {item!r}; write 1 for X, -1 or 2 for O, and 0 for empty"
    if _BAD in (side, board):
        return "to_move names no side" if side == _BAD else "board is not one of -1 to 8"
    try:
        Position(
            [".XO"[_MARKS[item]] for item in cells],
            game=game,
            to_move=None if side == _INFER_SIDE else "XO"[side],
            board=... if board == _NOT_GIVEN else board,
        )
    except PositionError as error:
        return str(error)
    raise AssertionError("the kernel refused a row that is a legal position")
