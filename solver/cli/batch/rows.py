"""What every reader gives: rows that each hold one position and the input's other values."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from solver import GAMES, Game, InputError, Position, PositionError, game_named
from solver.cli.options import worded

SAMPLE_ROWS = 200  # those that a file's layout is judged by

_WHOLE_NUMBER = re.compile(r"\+?(-?(?:0|[1-9][0-9]*))(?:[.,]0*(?:e[-+]?0+)?)?")


class Hints(NamedTuple):
    """The flags that say how to read the input."""

    game: str | None
    order: str | None
    marks: str | None
    notation: str | None
    columns: str | None

    @property
    def games(self) -> list[Game]:
        """Those that a row of cells can be."""
        return list(map(game_named, [self.game] if self.game else GAMES))

    @property
    def sizes(self) -> set[int]:
        return {game.size for game in self.games}


class Json(str):
    """JSON text to be copied as it is, so that a number such as 1.10 keeps its digits."""

    __slots__ = ()


ABSENT = Json("")  # stands for a value that a row lacks


class Row(NamedTuple):
    line: int
    given: str | list[Any]  # the position as it was written, or its cells
    others: Sequence[str] = ()  # one for each of `Source.columns`
    error: str | None = None  # set if the row was too broken to find a position in
    game: str | None = None
    to_move: str | int | None = None
    board: str | int | None = None  # text counts from 1 and an integer from 0; None if not given
    moves: str | list[str | int] = ""  # to play first

    @property
    def text(self) -> str:
        return self.given if isinstance(self.given, str) else json.dumps(self.given)

    def read(self, hints: Hints) -> Position:
        if self.error:
            raise PositionError(self.error)
        # Beside a smaller game, a column called `board` means something else.
        board = ... if self.board is None or len(self.text) < 81 else self.board
        try:
            position = Position(
                self.given,
                game=self.game or hints.game,
                to_move=self.to_move,
                board=board,
                order=hints.order,
                marks=hints.marks,
            )
        except PositionError:
            # Once a game is over, programs write -1 or the like for "nobody".
            if self.to_move in (None, "x", "o", 1, 2):
                raise
            position = self._replace(to_move=None).read(hints)
            if not position.outcome:
                raise
        if self.moves:
            moves = position.read_moves(self.moves, notation=hints.notation, order=hints.order)
            return position.play(*moves)
        return position

    def position(self, hints: Hints) -> Position | None:
        """None for a bad row."""
        try:
            return self.read(hints)
        except InputError:
            return None

    def fits(self, hints: Hints) -> bool:
        """Whether it is a position, or would be with the board to play in."""
        try:
            self.read(hints)
        except InputError as error:
            return error.cause == "needs-board"
        return True


class Source(NamedTuple):
    rows: Callable[[], Iterator[Row]]
    size: int  # for the progress bar; it may count gaps and remarks too
    columns: Sequence[str] = ()  # the names of the values that are carried over
    byte_order_mark: bool = False
    notes: Sequence[str] = ()  # what was assumed about the file, for the user to see


def are_few(bad: int, total: int) -> bool:
    """One row in twenty. A short file may have three if that is at most a quarter, and any one."""
    return bad < max(total, 1) and bad <= max(total // 20, min(total // 4, 3), 1)


def check_coding(rows: Iterable[Row], hints: Hints) -> None:
    """Refuse a file that seems to have other numbers for its marks, or another order of cells.

    Many rows of such a file are legal by chance, so its bad rows are the only symptom.
    """
    total, bad, first = 0, 0, ""
    for row in rows:
        total += 1
        try:
            row.read(hints)
        except InputError as error:
            in_numbers = re.match(r"[^:xX]*[0-9][^:xX]*(:|$)", row.text[:1000]) and not row.error
            if (in_numbers and not hints.marks) or (error.option == "order" and not hints.order):
                bad += 1
                first = first or f"line {row.line}: {worded(error)}"
    if not are_few(bad, total):
        raise InputError(
            f"{bad} of {total} rows are no position ({first}). Give --marks, to say what stands "
            "for X, O and an empty cell, or for ultimate --order; bad rows are then only reported"
        )


def plain_name(name: str) -> str:
    """`To Move`, `to_move` and `toMove` are one name."""
    return re.sub(r"[\W_]", "", plain_value(name))


@lru_cache(maxsize=256)
def plain_value(value: str) -> str:
    """Lower case without padding, and with 1.0 as 1: spreadsheets change all three."""
    value = unicodedata.normalize("NFKC", value).replace("−", "-").strip().lower()
    number = _WHOLE_NUMBER.fullmatch(value)
    return number[1] if number else value


def to_json(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(to_json, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{to_json(k)}: {to_json(v)}' for k, v in value.items())}}}"
    if value is None or type(value) in (str, bool, float):
        return json.dumps(value)
    return str(value)  # Json, an integer or a Decimal
