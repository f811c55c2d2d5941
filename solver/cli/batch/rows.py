"""What every reader gives: rows that each hold one position and the input's other values."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver import InputError, Position, PositionError
from solver._games import BY_SIZE, game_named
from solver._notation import read_position
from solver._notation.moves import play_list
from solver._notation.signs import WHOLE_NUMBER

# Names as `plain_name` gives them, the likeliest first.
POSITION_NAMES = ("position", "positions", "fen", "pos", "cells", "board", "boards", "state")
SAMPLE_ROWS = 200  # those that a file's layout is judged by


class Hints(NamedTuple):
    """The flags that say how to read the input."""

    game: str | None = None
    order: str | None = None
    marks: str | None = None
    notation: str | None = None
    columns: str | None = None

    @property
    def sizes(self) -> set[int]:
        """The numbers of cells that a position may have."""
        return {game_named(self.game).size} if self.game else set(BY_SIZE)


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
    moves: str | list[str | int] = ""  # to play first

    @property
    def text(self) -> str:
        return self.given if isinstance(self.given, str) else json.dumps(self.given)

    def read(self, hints: Hints) -> tuple[Position, str | None]:
        """The position to answer, and a warning about it."""
        if self.error:
            raise PositionError(self.error)
        # Beside a smaller game, a column called `board` means something else.
        board = ... if self.board is None or len(self.text) < 81 else self.board
        state, doubt = read_position(
            self.given, self.game, self.to_move, board, hints.order, hints.marks
        )
        if not self.moves:
            return Position._of(state), doubt
        position, other_doubt = play_list(Position._of(state), self.moves, hints.notation)
        return position, doubt or other_doubt

    def position(self, hints: Hints) -> Position | None:
        """None for a bad row."""
        try:
            return self.read(hints)[0]
        except InputError:
            return None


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
    if len(value) > 1 and (number := WHOLE_NUMBER.fullmatch(value.replace(",", "."))):
        return number[1].removeprefix("+")
    return value


def to_json(value: object) -> str:
    if isinstance(value, Json):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(map(to_json, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{to_json(k)}: {to_json(v)}' for k, v in value.items())}}}"
    return json.dumps(value)
