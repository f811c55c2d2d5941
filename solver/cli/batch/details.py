"""The columns that complete a position: its game, side, board and the moves to play first."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from solver import GAMES, InputError, Position, PositionError
from solver._errors import quoted
from solver._games import game_named
from solver._notation.signs import read_coding
from solver._notation.turn import read_side
from solver.cli.batch.rows import Hints, Json, Row, plain_name, plain_value

# By `plain_name`, the likeliest first. A turn or a player may also be a count or a person.
_SURE_SIDES = ("tomove", "sidetomove", "side")
_LOOSE_SIDES = ("turn", "toplay", "player", "currentplayer", "nextplayer", "activeplayer", "mover")
_ROLES = (
    dict.fromkeys(_SURE_SIDES + _LOOSE_SIDES, "side")
    | dict.fromkeys(("game", "variant"), "game")
    | {name: name for name in ("board", "forcedboard", "moves")}
)
_SIDES = {"x": "X", "1": "X", "o": "O", "-1": "O", "2": "O"}
_GAME_WORDS = {word for name in GAMES for word in name.split("-")} - {"open"}


def role_of(name: str) -> str | None:
    return _ROLES.get(plain_name(name))


@dataclass(frozen=True)
class Details:
    hints: Hints
    places: dict[str, int]  # each role's place among a row's other values

    def __bool__(self) -> bool:
        return bool(self.places)

    def complete(self, row: Row) -> Row:
        try:
            for role, at in self.places.items():
                if (value := row.others[at]) is not None:
                    row = self._with(row, role, value)
        except PositionError as error:
            return row._replace(error=str(error))
        return row

    def _with(self, row: Row, role: str, written: str) -> Row:
        value = plain_value(written)
        if role == "forcedboard" or (role == "board" and isinstance(written, Json)):
            # A JSON number counts from 0, as in Python.
            if value not in ("", "null", "none", "-", "-1") and not re.fullmatch("[0-8]", value):
                raise PositionError(f"forced_board must be 0-8, or empty or -1, not {value}")
            return row._replace(board=int(value) if value.isdecimal() else -1)
        if not value or (isinstance(written, Json) and value == "null"):
            return row
        if role == "board":
            return row._replace(board="-" if value == "-1" else value)
        if role == "side":
            return row._replace(to_move=_side(value, self.hints))
        if role == "moves":
            return row._replace(moves=_moves(written))
        game = _game(value)
        if game and row.game not in (None, game):
            raise PositionError(f"the row's game is {game}, but --game is {row.game}")
        return row._replace(game=game or row.game)


def find_details(
    names: Sequence[str], sample: list[Row], hints: Hints, listed: Sequence[int]
) -> Details:
    """`names` are those of the rows' other values, and `listed` the places that --columns gave.

    A column that may or may not change the position is refused by name.
    """
    plain = [plain_name(name) for name in names]
    places: dict[str, int] = {}
    for at in listed:
        is_board = "side" in places or not _values(sample, at).isdisjoint("-3456789")
        places[_ROLES.get(plain[at]) or ("board" if is_board else "side")] = at
    for name, role in _ROLES.items():
        if name in plain and role not in places and role != "moves":
            at = plain.index(name)
            if role != "side" or _holds_sides(names[at], _values(sample, at), hints):
                places[role] = at
    if "forcedboard" in places:
        places.pop("board", None)
    elif "board" in places:
        _check_counting(sample, places["board"])
    details = Details(hints, places)
    if hints.columns:
        return details

    sample = [row for row in map(details.complete, sample) if row.position(hints)]
    for at in (at for at, name in enumerate(plain) if not name and "side" not in places):
        _check_unnamed(sample, at, hints)
    if "moves" in plain and _are_to_play(sample, at := plain.index("moves"), hints):
        return Details(hints, places | {"moves": at})
    return details


def _values(sample: list[Row], at: int) -> set[str]:
    return {plain_value(row.others[at] or "") for row in sample} - {"", "null"}


def _holds_sides(name: str, values: set[str], hints: Hints) -> bool:
    signs = {"x", "o", "0", *_SIDES, *(read_coding(hints.marks) if hints.marks else ())}
    counts = any(value.isdecimal() and value not in signs for value in values)
    if plain_name(name) in _LOOSE_SIDES and (counts or (values and values.isdisjoint(signs))):
        return False
    if {"0", "1"} <= values and not hints.marks:  # its 1 is then O, and not our X
        raise InputError(
            f"the column {quoted(name)} has sides 0 and 1, and either could be X: write X and O, "
            "or give --marks if the cells have the same signs"
        )
    return True


def _check_counting(sample: list[Row], at: int) -> None:
    """Boards that are counted the other way would all be off by one, and only a few refused."""
    for row in sample:
        value = row.others[at] or ""
        if len(row.text) >= 81 and plain_value(value) == ("9" if isinstance(value, Json) else "0"):
            raise InputError(
                f'line {row.line} has board {value}, but "board" counts from 1 as text and from 0 '
                "as a JSON number; forced_board always counts from 0"
            )


def _check_unnamed(sample: list[Row], at: int, hints: Hints) -> None:
    """It matters only if it could be the side in every row, and would change one."""
    as_side = Details(hints, {"side": at})
    positions = [as_side.complete(row).position(hints) for row in sample]
    if all(positions) and positions != [row.position(hints) for row in sample]:
        raise InputError(
            "a column without a name could be the side to move, or a label: give --columns with "
            "the position's columns, followed by that one if it is the side"
        )


def _are_to_play(sample: list[Row], at: int, hints: Hints) -> bool:
    """Moves beside an empty board are to be played. Others are a history, if they lead there."""
    playing = Details(hints, {"moves": at})
    kinds = set()
    for row in map(playing.complete, sample):
        if row.moves and (start := row._replace(moves="").position(hints)):
            empty = Position(start.game)
            from_empty = Row(row.line, start.game, moves=row.moves).position(hints)
            kinds.add("play" if start == empty else "history" if from_empty == start else "either")
    if "either" in kinds or len(kinds) > 1:
        raise InputError(
            '"moves" could be moves to play first, or only a note: give --columns with the '
            "position's columns, followed by moves if they are to be played"
        )
    return "play" in kinds


def _side(value: str, hints: Hints) -> str:
    if hints.marks:
        return "XO"[read_side(value, read_coding(hints.marks))]
    if value not in _SIDES:  # 0 among them: it is O as a mark, but X as a player's number
        raise PositionError(f"the side to move must be X or 1, or O or -1, not {value}")
    return _SIDES[value]


def _moves(written: str) -> str | list[str | int]:
    """Nothing for a count of moves, or for the values of moves that --all writes."""
    if written.strip().isdecimal() or "=" in written or '"value"' in written:
        return ""
    try:
        listed = json.loads(written.replace("'", '"'))
    except (ValueError, RecursionError):
        return written
    return listed if isinstance(listed, list) else written


@lru_cache(maxsize=256)
def _game(value: str) -> str | None:
    """None for what is no attempt at a game's name: as often as not, it only numbers the games."""
    words = re.findall(r"[^\W_]+", value.replace("è", "e"))
    try:
        return game_named("-".join(words)).name
    except PositionError:
        alike = (difflib.get_close_matches(word, [*GAMES, *_GAME_WORDS], 1, 0.75) for word in words)
        if not value.isdecimal() and (re.match(r"[1-9][0-9]?x[1-9]", value) or any(alike)):
            raise
    return None
