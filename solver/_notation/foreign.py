"""The forms that are one program's own: ultimattt's, uttt.ai's and OpenSpiel's."""

from __future__ import annotations

import re

from solver._errors import PositionError, quoted
from solver._games import AS_DRAWN, Game
from solver._notation.cells import candidates
from solver._notation.signs import read_signs
from solver._notation.turn import FREE_MOVE, read_side
from solver._position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    # The cells by number, the side and the board.
    Found: TypeAlias = tuple[str, int | None, int | None]

_GOMOKU = re.compile("[BW][.bw]+")  # as OpenSpiel prints it: the side, then the stones
_STONES = str.maketrans("bw", "XO")


def read_foreign(text: str, game: Game | None, read_cells: Callable[[str], str]) -> Found | None:
    if len(text) == 93 and text.isdecimal():
        return _read_utttai(text)
    if text.count(";") == 2 and text.index(";") == 1:
        return _read_ultimattt(text, read_cells)
    if "Current player" in text:
        return _read_openspiel_ultimate(text)
    if _GOMOKU.fullmatch(text) and any(each.size == len(text) - 1 for each in candidates(game)):
        return text[1:].translate(_STONES), "BW".index(text[0]), None
    return None


def _read_ultimattt(text: str, read_cells: Callable[[str], str]) -> Found:
    """SIDE;STATES;BOARDS, where an @ among the nine states is the board to play in."""
    side, states, boards = (field.strip() for field in text.split(";"))
    if len(states) != 9 or states.upper().strip("XO#.@"):
        raise PositionError(
            f"expected nine of X, O, #, @ and . after the side, not {quoted(states)}"
        )
    board = states.index("@") if states.count("@") == 1 else FREE_MOVE
    cells = read_cells(boards)
    if len(cells) != 81:
        raise PositionError(f"{len(cells)} cells given, but ultimate has 81")
    return cells, read_side(side), board


def _read_utttai(digits: str) -> Found:
    """81 cells, the results of the 9 boards, the side, the board (9 for any) and the result."""
    board = int(digits[91])
    return (
        read_signs(list(digits[:81])),
        read_side(int(digits[90])),
        FREE_MOVE if board == 9 else board,
    )


def _read_openspiel_ultimate(text: str) -> Found:
    """The picture, then the player and the board, which both count from 0."""
    picture, _, turn = text.partition("Current player")
    drawn = "".join(picture.split()).upper()
    match = re.fullmatch(r": ([01])\s+Forced board: (any|[0-8])", turn)
    if not match or not re.fullmatch("[.XO]{81}", drawn):
        raise PositionError(
            "expected OpenSpiel's 81 cells, then Current player: N and Forced board: N or any"
        )
    cells = "".join([drawn[place] for place in AS_DRAWN])
    # In a finished game it names the player who moved last, so there the marks decide.
    finished = Position._read(cells, board=FREE_MOVE, order="boards")[0].outcome
    return (
        cells,
        None if finished else int(match[1]),
        FREE_MOVE if match[2] == "any" else int(match[2]),
    )
