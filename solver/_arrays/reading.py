"""Reads a user's array of boards into what the kernel takes, and says why a row is bad."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver import _kernel
from solver._errors import PositionError, particulars
from solver._games import AS_DRAWN, GAMES, Game, game_named
from solver._notation import order_number
from solver._notation.marks import kernel_signs
from solver._notation.picture import NO_ORDER
from solver._position import Position

_BAD = 99  # stands for an item that means nothing; no mark, side or board has this number
_INFER_SIDE = _FREE_MOVE = -1
_NOT_GIVEN = -2
_MARKS = {".": 0, "X": 1, "x": 1, "O": -1, "o": -1, 0: 0, 1: 1, -1: -1, 2: 2}
_SIDES = {None: _INFER_SIDE, "X": 0, "x": 0, "O": 1, "o": 1, 1: 0, -1: 1, 2: 1}
_BOARDS = {...: _NOT_GIVEN, None: _FREE_MOVE} | {board: board for board in range(-1, 9)}

# Axes of a 9x9 picture: board row, cell row, board column, cell column.
_PICTURE_TO_BOARDS = (0, 1, 3, 2, 4)
_PLANES_HINT = "; if these are one-hot planes, solver.rl reads them"


class CellRows:
    """Boards as rows of cells, with the side to move and the board to play in."""

    def __init__(
        self,
        boards: ArrayLike,
        game: str | None,
        to_move: Any,
        board: Any,
        order: str | None = None,
        signs: object = None,
    ) -> None:
        array = _in_shape_of_order(as_array(boards), order)
        if signs is not None:
            array, to_move = _recoded(array, signs), _recoded_sides(to_move, signs)
        self.game, self._rows = _as_rows(array, game)
        self._is_as_drawn = self.game.has_boards and array.ndim == 3
        marks, count = _as_marks(self._rows), len(self._rows)
        self._sides = _per_row("to_move", to_move, _SIDES, count, '"X" or 1, or "O" or -1')
        self._forced = _per_row(
            "board", board, _BOARDS, count, "0-8, or None or -1 for a free move"
        )
        if not self.game.has_boards and self._forced.max(initial=_FREE_MOVE) > _FREE_MOVE:
            raise PositionError(f"{self.game.name} has no board to play in")
        bad_turns = (self._sides == _BAD) | (self._forced == _BAD)
        sides = np.where(self._sides == _BAD, np.int8(_INFER_SIDE), self._sides)
        forced = np.where(self._forced == _BAD, np.int8(_FREE_MOVE), self._forced)
        refused = bad_turns | _unreachable(self.game, marks, sides, forced)
        if refused.any():
            # The kernel marks a row only for its cells, so these rows get cells that it refuses.
            marks = np.where(refused[:, None], np.int8(_BAD), marks)
        self.for_kernel = marks.data, sides.data, forced.data

    def __len__(self) -> int:
        return len(self._rows)

    def error_in(self, row: int) -> PositionError:
        """For a row that the kernel refused."""
        side, board = (int(items[row % len(items)]) for items in (self._sides, self._forced))
        error = _why_bad(self.game, self._rows[row].tolist(), side, board, self._is_as_drawn)
        # Three planes of a flat board have as many items as a board of several floors.
        hint = _PLANES_HINT if self.game.grids > 1 and _is_one_hot(self._rows[row]) else ""
        return PositionError(*particulars(error, f"row {row}: ", hint))


def as_array(given: Any) -> NDArray[Any]:
    if isinstance(given, np.ma.MaskedArray) and given.mask.any():
        return np.where(given.mask, np.nan, given.data.astype(object))  # asarray drops the mask
    try:
        return np.asarray(given)
    except ValueError:
        raise PositionError("the rows differ in size") from None


def _in_shape_of_order(array: NDArray[Any], order: str | None) -> NDArray[Any]:
    """Ultimate's rows of 81 run board by board, and its squares of 9x9 along the picture."""
    if order_number(order) != NO_ORDER and array.shape[1:] in ((81,), (9, 9)):
        return array.reshape((-1, 9, 9) if order == "rows" else (-1, 81))
    return array


def _recoded(array: NDArray[Any], marks: object) -> NDArray[np.int8]:
    """With the usual numbers. A sign that `marks` lacks becomes no mark's number."""
    signs = kernel_signs(marks)
    used, places = np.unique(
        array.astype(str) if array.dtype == object else array, return_inverse=True
    )
    found = [_kernel.parse_sign(str(sign), signs) for sign in used.tolist()]
    numbers = [_BAD if mark is None else (0, 1, -1)[mark] for mark in found]
    return np.array(numbers, np.int8)[places].reshape(array.shape)


def _recoded_sides(to_move: Any, marks: object) -> Any:
    """The sides to move, which may be given by their letters or by the signs of their marks."""
    if to_move is None:
        return None
    sides = np.asarray(to_move)
    letters = _recoded(sides, "X=X,O=O,.=")
    return np.where(abs(letters) == 1, letters, _recoded(sides, marks))


def _unreachable(
    game: Game, marks: NDArray[Any], sides: NDArray[np.int8], forced: NDArray[np.int8]
) -> NDArray[np.bool_]:
    """Which rows of ultimate fail the test of order."""
    if not game.has_boards or not len(marks):
        return np.zeros(1, bool)
    # The cast may turn a bad number into a mark, but the kernel refuses that row later anyway.
    cells = marks.astype(np.uint8)
    cells[marks == -1] = 2
    found = _kernel.unreachable_rows(game.index, len(cells), cells.data, sides.data, forced.data)
    return np.frombuffer(found, bool)


def _as_rows(boards: ArrayLike, game: str | None) -> tuple[Game, NDArray[Any]]:
    """Find the game, and give each board as a flat row in the order of cell numbers."""
    array = as_array(boards)
    for each in map(game_named, GAMES if game is None else (game,)):
        if array.shape[1:] == each.shape and each.has_boards:
            array = array.reshape(-1, 3, 3, 3, 3).transpose(_PICTURE_TO_BOARDS)
        elif array.shape[1:] not in ((each.size,), each.shape) and array.shape != (0,):
            continue
        return each, array.reshape(-1, each.size)
    wanted = "any game" if game is None else f"{game}, which has {each.size} cells"
    hint = "; write a single board as [board]"
    if array.ndim > 1 and _is_one_hot(array[:1]):
        hint += _PLANES_HINT
    if array.ndim == 1 and isinstance(array[0], (str, Position)):
        hint += "; solver.Boards.of reads Positions and strings"
    raise PositionError(
        f"an array of shape {array.shape} is not a list of boards of {wanted}{hint}"
    )


def _is_one_hot(items: NDArray[Any]) -> bool:
    return items.dtype.kind in "biuf" and bool(np.isin(items, (0, 1)).all())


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
    raise PositionError(
        f"boards must hold numbers (1 for X, -1 for O, 0), not {rows.dtype}"
        + _PLANES_HINT * _is_one_hot(rows[:1])
    )


def _per_row(
    name: str, given: Any, codes: dict[Any, int], count: int, expected: str
) -> NDArray[np.int8]:
    if np.ndim(given) == 0:
        code = _code_of(as_array(given).item(), codes)
        if code == _BAD:
            raise PositionError(f"{name} must be {expected}, not {given!r}")
        return np.array([code], np.int8)
    if np.shape(given) != (count,):
        raise PositionError(f"{name} has shape {np.shape(given)}, but there are {count} boards")
    return _translate(as_array(given), codes)


def _translate(items: NDArray[Any], codes: dict[Any, int]) -> NDArray[np.int8]:
    if items.dtype.kind == "O":  # looked up, since some objects, such as pandas' NA, refuse `==`
        found = (_code_of(item, codes) for item in items.flat)
        return np.fromiter(found, np.int8, items.size).reshape(items.shape)
    translated = np.full(items.shape, _BAD, np.int8)
    for item, code in codes.items():
        if isinstance(item, str if items.dtype.kind == "U" else int):
            translated[items == item] = code
    return translated


def _code_of(item: object, codes: dict[Any, int]) -> int:
    try:
        return codes.get(item, _BAD)
    except TypeError:  # it has no hash
        return _BAD


def _why_bad(
    game: Game, cells: list[Any], side: int, board: int, is_as_drawn: bool
) -> PositionError:
    for cell, item in enumerate(cells):
        if _code_of(item, _MARKS) == _BAD:
            reason = f"cell {cell} holds {item!r}; write 1 for X, -1 or 2 for O, and 0 for empty"
            return PositionError(reason, "unknown-sign", cell)
    if side == _BAD:
        return PositionError("to_move names no side", "bad-side")
    if board == _BAD:
        return PositionError("board is not one of -1 to 8", "bad-board")
    if is_as_drawn:  # so that the error speaks of the order that the user gave
        cells = [cells[cell] for cell in AS_DRAWN]
    try:
        Position(
            [".XO"[_MARKS[item]] for item in cells],
            game=game.name,
            to_move=None if side == _INFER_SIDE else "XO"[side],
            board=... if board == _NOT_GIVEN else board,
            order="rows" if is_as_drawn else None,
        )
    except PositionError as error:
        return error
    raise AssertionError("the kernel refused a row that is a legal position")
