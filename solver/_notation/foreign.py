"""The forms that are one program's own, and say so: ultimattt's, uttt.ai's and OpenSpiel's."""

from __future__ import annotations

import re

from solver import _kernel
from solver._errors import PositionError, quoted
from solver._games import AS_DRAWN, BY_INDEX, BY_SIZE


def from_foreign(text: str, game: int) -> str | None:
    """The position as the kernel reads it, with its cells by number; None for any other form.

    `game` is the number of the game that was named, or -1.
    """
    text = text.strip()
    if re.fullmatch("[0-9]{93}", text):
        return _from_uttt_ai(text)
    if re.fullmatch("[XOxo];[^;]*;[^;]*", text):
        return _from_ultimattt(text)
    if "Forced board" in text:
        return _from_openspiel_ultimate(text)
    # OpenSpiel's gomoku: the side, then the stones.
    sizes = list(BY_SIZE) if game < 0 else [BY_INDEX[game].size]
    if re.fullmatch("[BW][.bw]+", text) and len(text) - 1 in sizes:
        return f"{text[1:]}:{text[0]}".translate(str.maketrans("bwBW", "XOXO"))
    return None


def _from_ultimattt(text: str) -> str:
    """SIDE;STATES;BOARDS, where an @ among the nine states is the board to play in."""
    side, states, boards = (field.strip() for field in text.split(";"))
    if len(states) != 9 or states.upper().strip("XO#.@"):
        raise PositionError(
            f"expected nine of X, O, #, @ and . after the side, not {quoted(states)}",
            cause="bad-syntax",
        )
    board = states.index("@") + 1 if states.count("@") == 1 else "-"
    return f"{boards}:{side}:{board}"


def _from_uttt_ai(digits: str) -> str:
    """81 cells, the results of the 9 boards, the side, the board (9 for any) and the result."""
    side = digits[90].translate(str.maketrans("120", "XO?"))
    board = "-" if digits[91] == "9" else int(digits[91]) + 1
    return f"{digits[:81]}:{side}:{board}"


def _from_openspiel_ultimate(text: str) -> str:
    """The picture, then the player and the board, which both count from 0."""
    picture, _, turn = text.partition("Current player")
    drawn = "".join(picture.split()).upper()
    match = re.fullmatch(r": ([01])\s+Forced board: (any|[0-8])", turn)
    if not match or not re.fullmatch("[.XO]{81}", drawn):
        raise PositionError(
            "expected OpenSpiel's 81 cells, then Current player: N and Forced board: N or any",
            cause="bad-syntax",
        )
    cells = "".join([drawn[place] for place in AS_DRAWN])
    # In a finished game it names the player who moved last, so there the marks decide.
    if _is_finished(cells):
        return cells
    board = "-" if match[2] == "any" else int(match[2]) + 1
    return f"{cells}:{'XO'[int(match[1])]}:{board}"


def _is_finished(cells: str) -> bool:
    try:
        return _kernel.parse_position(cells).outcome != 0
    except _kernel.Refused:  # as a game under way is, without the board to play in
        return False
