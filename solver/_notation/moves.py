"""Lists of moves as people write them."""

from __future__ import annotations

import re

from solver._errors import MoveError, quoted
from solver._games import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from solver._position import Position

_MOVE_NUMBER = r"(?<![^\s,;])[0-9]+\.+(?=[\sA-Za-z]|[0-9]+[-A-Za-z])"
_RESULT = r"\s(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$"


def play_list(
    start: Position, moves: str | Sequence[str | int], notation: str | None
) -> tuple[Position, str | None]:
    """The position after "1. B2 A1", "2,2 1,1" or the like, and a warning if there is doubt.

    Pairs of numbers may be ours, from 1, or CodinGame's, from 0. In ultimate the two seldom both
    stay legal, so a list that does is refused. Elsewhere, and for one move, ours is taken.
    """
    names = split_moves(moves, start._game, notation) if isinstance(moves, str) else moves
    if notation is not None:
        return start.play(*names, notation=notation), None
    theirs = _as_codingame(start, names)
    try:
        ours = start.play(*names)
    except MoveError as error:
        if theirs is None:
            raise
        raise MoveError(
            f"{error}; if these are rows and columns from 0, give --notation codingame"
        ) from None
    commas_pair_them = isinstance(moves, str) and re.search("[0-9],[0-9]+( |$)", moves)
    if theirs in (None, ours) or commas_pair_them:
        return ours, None
    doubt = (
        f"the moves could be {' and '.join(start._game.axes)} from 1, or CodinGame's row and "
        "column from 0: say which with --notation standard or --notation codingame"
    )
    if start._game.has_boards and len(names) > 1:
        raise MoveError(doubt)
    return ours, f"{doubt}; the first is taken"


def _as_codingame(start: Position, names: Sequence[str | int]) -> Position | None:
    if not all(re.fullmatch("[0-9]+ +[0-9]+", str(name).strip()) for name in names):
        return None
    try:
        return start.play(*names, notation="codingame")
    except MoveError:
        return None


def split_moves(text: str, game: Game, notation: str | None) -> list[str]:
    """Each move's text. A lone digit or letter is a part of one."""
    text = re.sub(r"[()\[\]]" if notation == "codingame" else _RESULT, " ", text)
    has_long_numbers = max(game.shape) > 9
    names: list[str] = []
    for number, turn in enumerate(re.split(_MOVE_NUMBER, text)):
        words, parts = turn.replace(",", " ").replace(";", " ").split(), []
        if number and not words:
            raise MoveError(f"a move's number has no move after it in {quoted(text)}")
        for word in words:
            parts.append(word)
            is_part = len(word) == 1 or (has_long_numbers and word.isdecimal())
            if not is_part or len(parts) == len(game.axes):
                names.append(" ".join(parts))
                parts.clear()
        if parts:
            names.append(" ".join(parts))
    return names
