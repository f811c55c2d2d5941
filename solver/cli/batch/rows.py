"""What every reader gives: rows that each hold one position and the input's other values."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver import GAMES, Position, PositionError

# Names as `plain_name` gives them, the likeliest first.
POSITION_NAMES = ("position", "positions", "fen", "pos", "cells", "board", "boards", "state")
_SIDE_NAMES = ("tomove", "sidetomove", "side")
_SIDES = {"x": "X", "1": "X", "o": "O", "-1": "O", "2": "O"}


class Json(str):
    """JSON text to be copied as it is, so that a number such as 1.10 keeps its digits."""

    __slots__ = ()


class Row(NamedTuple):
    line: int
    given: str | list[Any]  # the position as it was written, or its cells
    game: str | None = None
    to_move: str | None = None
    board: int | str | None = None  # text counts from 1 and an integer from 0; None if not given
    others: Sequence[str | None] = ()  # one for each of `Source.columns`
    error: str | None = None  # set if the row was too broken to find a position in

    @property
    def text(self) -> str:
        return self.given if isinstance(self.given, str) else json.dumps(self.given)

    def position(self) -> Position:
        if self.error:
            raise PositionError(self.error)
        # Beside a smaller game, a column called `board` means something else.
        board = ... if self.board is None or len(self.text) < 81 else self.board
        return Position(self.given, game=self.game, to_move=self.to_move, board=board)

    def is_sound(self) -> bool:
        try:
            self.position()
        except PositionError:
            return False
        return True


@dataclass(frozen=True)
class Source:
    rows: Callable[[], Iterator[Row]]
    size: int  # for the progress bar; a quoted line break counts as a row too many
    columns: Sequence[str] = ()  # the names of the values that are carried over
    byte_order_mark: bool = False
    notes: Sequence[str] = ()  # what was assumed about the file, for the user to see


def plain_name(name: str) -> str:
    """`To Move`, `to_move` and `toMove` are one name."""
    return re.sub(r"[\W_]", "", plain_value(name))


def plain_value(value: str) -> str:
    """Lower case without padding, and with 1.0 as 1: spreadsheets change all three."""
    if not value.isascii():
        value = unicodedata.normalize("NFKC", value).replace("−", "-")
    value = value.strip().lower()
    return re.sub(r"^(-?\d)[.,]0+$", r"\1", value) if len(value) > 2 else value


def detail_columns(names: Sequence[str], taken: Sequence[int]) -> dict[str, int]:
    """Find the columns that complete a position: `game`, `side`, `board` and `forcedboard`."""
    roles = dict.fromkeys(_SIDE_NAMES, "side") | {n: n for n in ("game", "board", "forcedboard")}
    free = {plain_name(name): at for at, name in reversed([*enumerate(names)]) if at not in taken}
    return {roles[name]: free[name] for name in reversed(roles) if name in free}


def with_details(row: Row, details: dict[str, str]) -> Row:
    """Complete a row from the values in its `detail_columns`."""
    values = {role: plain_value(value) for role, value in details.items()}
    game, side = values.get("game"), values.get("side", "")
    # As often as not, a `game` column only numbers the games.
    if game in GAMES:
        if row.game not in (None, game):
            return row._replace(error=f"the row's game is {game}, but --game is {row.game}")
        row = row._replace(game=game)
    if side:
        if side not in _SIDES:  # 0 among them: it is O as a mark, but X as a player's number
            return row._replace(error=f"the side to move must be X or 1, or O or -1, not {side}")
        row = row._replace(to_move=_SIDES[side])
    if "forcedboard" in values:
        forced = values["forcedboard"]
        if forced in ("", "null", "none", "-", "-1"):
            return row._replace(board=-1)
        if not re.fullmatch("[0-8]", forced):
            return row._replace(error=f"forced_board must be 0-8, or empty or -1, not {forced}")
        return row._replace(board=int(forced))
    board = values.get("board")
    return row._replace(board="-" if board == "-1" else board or None)


def to_json(value: object) -> str:
    if isinstance(value, Json):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(map(to_json, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{to_json(k)}: {to_json(v)}' for k, v in value.items())}}}"
    return json.dumps(value)
