"""The side to move, and the board to play in."""

from __future__ import annotations

from solver._errors import PositionError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solver._notation.signs import Coding

FREE_MOVE = -1

_SIDES = {"X": 0, "x": 0, "O": 1, "o": 1, "0": 1, 1: 0, -1: 1, 2: 1}
_BOARDS = {"-": FREE_MOVE} | {str(board + 1): board for board in range(9)}


def read_side(side: Any, coding: Coding = None) -> int:
    """0 for X and 1 for O, from a letter or from the sign of that side's marks."""
    if coding:
        from solver._notation.signs import plain_sign

        sign = plain_sign(side)
        if (mark := sign.upper() if sign in ("x", "o") else coding.get(sign)) in ("X", "O"):
            return int(mark == "O")
    try:
        if not coding and not isinstance(side, bool):
            return _SIDES[side.strip() if isinstance(side, str) else side]
    except (KeyError, TypeError):
        pass
    raise PositionError(f"the side to move must be X or O, not {quoted(side)}")


def read_board(board: Any) -> int:
    """The board to play in. Text counts from 1, and integers from 0."""
    if isinstance(board, str):
        if board.strip() in _BOARDS:
            return _BOARDS[board.strip()]
        name = board if board.isalnum() and len(board) < 10 else quoted(board)
        raise PositionError(f"board {name} does not exist: give 1-9, or - for a free move")
    if hasattr(board, "__index__") and not isinstance(board, bool) and board in range(-1, 9):
        return int(board)
    raise PositionError(f"board {quoted(board)} does not exist: give 0-8, or -1 for a free move")
