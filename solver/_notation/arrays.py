"""`order` and `marks` for a NumPy array of many boards."""

from __future__ import annotations

import warnings
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver import _kernel
from solver._errors import PositionError
from solver._games import Game
from solver._notation.order import check_order, in_order
from solver._notation.signs import plain_sign, read_coding

MISORDERED = 'the cells fit only the other order: say which with order="rows" or order="boards"'

_NUMBERS = {".": 0, "X": 1, "O": -1}
_NO_MARK = 99


def respelled(array: NDArray[Any], order: str | None, marks: object) -> NDArray[Any]:
    """The same boards with the usual numbers, and in the shape that stands for their order."""
    check_order(order)
    if marks is not None:
        array = recoded(array, marks)
    if order and array.shape[1:] in ((81,), (9, 9)):
        return array.reshape((-1, 9, 9) if order == "rows" else (-1, 81))
    return array


def recoded(signs: ArrayLike, marks: object) -> NDArray[np.int8]:
    """1 for X, -1 for O and 0 for empty. A sign that `marks` lacks becomes no mark's number."""
    coding, array = read_coding(marks), np.asarray(signs)
    used, places = np.unique(
        array.astype(str) if array.dtype == object else array, return_inverse=True
    )
    numbers = [_NUMBERS.get(coding.get(plain_sign(sign), ""), _NO_MARK) for sign in used.tolist()]
    return np.array(numbers, np.int8)[places].reshape(array.shape)


def respelled_sides(to_move: Any, marks: object) -> Any:
    """The sides to move, where they are given by the signs of their marks."""
    if marks is None or to_move is None:
        return to_move
    sides = np.asarray(to_move)
    letters = recoded(sides, "X=X,O=O,.=")
    return np.where(abs(letters) == 1, letters, recoded(sides, marks))


def misordered(
    game: Game, rows: NDArray[Any], sides: NDArray[np.int8], boards: NDArray[np.int8]
) -> NDArray[np.bool_]:
    """Which rows fit only the other order. One warning covers those that fit neither.

    The arrays are as the kernel takes them. The test costs microseconds a row.
    """
    refused = np.zeros(len(rows), bool)
    cells = np.select([rows == -1, (rows >= 0) & (rows <= 2)], [2, rows], _NO_MARK).astype(np.uint8)
    doubts = []
    turns = zip(cells, cycle(sides.tolist()), cycle(boards.tolist()))
    for number, (row, side, board) in enumerate(turns):
        if side > 1 or board > 8:
            continue
        try:
            state_of = partial(_state, game.index, side, board)
            if doubt := in_order(state_of, row.tobytes(), "boards", certain=False)[1]:
                doubts.append(f"row {number}: {doubt}")
        except _kernel.Unreachable:
            pass  # the kernel will say so again
        except PositionError:
            refused[number] = True
    if doubts:
        warnings.warn(f"{doubts[0]} (rows like it: {len(doubts)})", stacklevel=4)
    return refused


def _state(game: int, side: int, board: int, cells: bytes) -> _kernel.State:
    return _kernel.State(game, cells, side, board)
