"""The columns that complete a position: its game, side, board and the moves to play first."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Sequence
from functools import lru_cache

from solver import GAMES, InputError, PositionError, game_named
from solver.cli.batch.rows import Hints, Json, Row, plain_name, plain_value

# By `plain_name`, the likeliest first. A turn or a player may also be a count or a person.
_SURE_SIDES = ("tomove", "sidetomove", "side")
_LOOSE_SIDES = ("turn", "toplay", "player", "currentplayer", "nextplayer", "activeplayer", "mover")
_ROLES = (
    dict.fromkeys(("game", "variant"), "game")
    | {name: name for name in ("forcedboard", "board", "moves")}
    | dict.fromkeys(_SURE_SIDES + _LOOSE_SIDES, "side")
)
_GAME_WORDS = {*GAMES, "misere", "gomoku", "gobang", "renju"}
_GAME_WORDS |= {"othello", "reversi", "connect", "mnk"}
_SIZE_OR_GOAL = r"^\W*[1-9][0-9]?\W*[x×,]\W*[1-9][0-9]?(?![0-9])|in.?a.?row"

Places = dict[str, int]  # each role's place among a row's other values


def role_of(name: str) -> str | None:
    return _ROLES.get(plain_name(name))


def completed(row: Row, places: Places, hints: Hints) -> Row:
    try:
        for role, at in places.items():
            row = _with(row, role, row.others[at], hints)
    except PositionError as error:
        return row._replace(error=str(error))
    return row


def _with(row: Row, role: str, written: str, hints: Hints) -> Row:
    value = plain_value(written)
    if isinstance(written, Json) and not value:
        return row
    if role == "forcedboard" or (role == "board" and isinstance(written, Json)):
        # A JSON number counts from 0, as in Python.
        if not re.fullmatch("[0-8]|null|none|-1|-|", value):
            raise PositionError(f"forced_board must be 0-8, or empty or -1, not {value}")
        return row._replace(board=int(value) if value.isdecimal() else -1)
    if value in ("", "null"):
        return row
    if role == "board":
        return row._replace(board="-" if value == "-1" else value)
    if role == "side":
        return row._replace(to_move=int(value) if re.fullmatch("-?[0-9]", value) else value)
    if role == "moves":
        return row._replace(moves=_moves(written))
    game = _game(value)
    if game and hints.game not in (None, game):
        raise PositionError(f"the row's game is {game}, but --game is {hints.game}")
    return row._replace(game=game)


def find_details(
    names: list[str], sample: list[Row], hints: Hints, listed: Sequence[int]
) -> Places:
    """`names` are those of the rows' other values, and `listed` the places that --columns gave.

    A column that may or may not change the position is refused.
    """
    plain = list(map(plain_name, names))
    values = [{plain_value(row.others[at]) for row in sample} for at in range(len(names))]
    places: Places = {}

    def legal() -> list[Row]:
        rows = (completed(row, places, hints) for row in sample)
        return [row for row in rows if row.position(hints)]

    def is_side_throughout(at: int) -> bool:
        return all(_with(row, "side", row.others[at], hints).position(hints) for row in legal())

    for at in listed:
        is_board = "side" in places or not values[at].isdisjoint("-3456789")
        places[_ROLES.get(plain[at]) or ("board" if is_board else "side")] = at
    for name, role in _ROLES.items():
        if name in plain and role not in places and role != "moves":
            at = plain.index(name)
            if role == "side" and hints.columns and not is_side_throughout(at):
                continue
            if role != "side" or _holds_sides(names[at], values[at] - {"", "null"}, hints):
                places[role] = at
    if "forcedboard" in places:
        places.pop("board", None)
    elif "board" in places:
        _check_counting(sample, places["board"])
    if hints.columns:
        return places

    for at in (at for at, name in enumerate(plain) if not name and "side" not in places):
        if is_side_throughout(at) and any(
            _with(row, "side", row.others[at], hints).read(hints) != row.read(hints)
            for row in legal()
        ):
            raise InputError(
                "a column without a name could be the side to move, or a label: give --columns "
                "with the position's columns, followed by that one if it is the side"
            )
    if "moves" in plain and _are_to_play(legal(), plain.index("moves"), hints):
        places["moves"] = plain.index("moves")
    return places


def _holds_sides(name: str, values: set[str], hints: Hints) -> bool:
    signs = {"x", "o", "0", "1", "2", "-1", *re.findall("=([^,]*)", (hints.marks or "").lower())}
    counts = any(value.isdecimal() and value not in signs for value in values)
    if plain_name(name) in _LOOSE_SIDES and (counts or (values and values.isdisjoint(signs))):
        return False
    if {"0", "1"} <= values and not (hints.marks or hints.columns):  # its 1 may be O
        raise InputError(
            f"the column {name!r} has sides 0 and 1, and either could be X: write X and O, give "
            "--marks if the cells have the same signs, or leave it out with --columns"
        )
    return True


def _check_counting(sample: list[Row], at: int) -> None:
    """Boards that are counted the other way would all be off by one, and only a few refused."""
    for row in sample:
        value = row.others[at]
        if len(row.text) >= 81 and plain_value(value) == ("9" if isinstance(value, Json) else "0"):
            raise InputError(
                f'line {row.line} has board {value}, but "board" counts from 1 as text and from 0 '
                "as a JSON number; forced_board always counts from 0"
            )


def _are_to_play(sample: list[Row], at: int, hints: Hints) -> bool:
    """Moves beside an empty board are to be played. Others are a history, if they lead there."""
    kinds = set()
    for row in sample:
        if moves := _moves(row.others[at]):
            start = row.read(hints)
            if set(start.cells) == {"."}:
                kinds.add("play")
            else:
                from_empty = Row(row.line, start.game, moves=moves).position(hints)
                kinds.add("history" if from_empty == start else "either")
    if "either" in kinds or len(kinds) > 1:
        raise InputError(
            '"moves" could be moves to play first, or only a note: give --columns with the '
            "position's columns, followed by moves if they are to be played"
        )
    return "play" in kinds


def _moves(written: str) -> str | list[str | int]:
    """Nothing for a count of moves, or for the values of moves that --all writes."""
    if re.search(r'^\s*(\d*|null)\s*$|=|"value"', written):
        return ""
    try:
        listed = json.loads(written.replace("'", '"'))
    except (ValueError, RecursionError):
        return written
    return listed if isinstance(listed, list) else written


@lru_cache(maxsize=256)
def _game(value: str) -> str | None:
    """None for what is no attempt at a game's name: as often as not, it only numbers the games."""
    try:
        return game_named(value).name
    except PositionError:
        words = re.findall(r"[^\W\d_]+", value)
        is_near = any(difflib.get_close_matches(word, _GAME_WORDS, 1, 0.75) for word in words)
        if is_near or re.search(_SIZE_OR_GOAL, value):
            raise
    return None
