"""Game records, as a row for each ply: the position, the move played there, and the result."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress

from solver import InputError, Record, RecordError, read_games
from solver.cli.batch.rows import Hints, Json, Row, Source
from solver.cli.batch.text import TextFile
from solver.cli.options import worded

_COLUMNS = ("record", "ply", "played", "played_cell", "result", "reward", "X", "O")
_REWARDS_OF_X = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
_COMMENTS = r"(?:\s|\ufeff|;.*|\{[^}]*\})*+"


def holds_records(text: TextFile, hints: Hints) -> bool:
    """Whether it starts with a tag, or with a game whose moves are numbered."""
    if re.match(_COMMENTS + r"1\.+ ", text.head):  # as a list of positions may be, too
        with suppress(RecordError):
            return any(read_games(io.StringIO(text.head), game=hints.game, notation=hints.notation))
    return bool(re.match(_COMMENTS + r'\[\s*\w+\s+"', text.head))


def read_records(text: TextFile, hints: Hints) -> Source:
    if hints.columns or hints.marks or hints.order:
        raise InputError("these are game records, which take no --columns, --marks or --order")

    def games() -> Iterator[Record | RecordError]:
        errors: list[RecordError] = []
        with text.path.open(encoding=text.encoding, errors="surrogateescape") as file:
            for record in read_games(
                file, game=hints.game, notation=hints.notation, on_error=errors.append
            ):
                yield from errors
                errors.clear()
                yield record
        yield from errors

    def rows() -> Iterator[Row]:
        for number, game in enumerate(games(), 1):
            yield from _plies(game, number) if isinstance(game, Record) else [_bad(game, number)]

    size = sum(len(game.moves) if isinstance(game, Record) else 1 for game in games())
    return Source(rows, size, _COLUMNS)


def _plies(record: Record, number: int) -> Iterator[Row]:
    position, won = record.start, _REWARDS_OF_X.get(record.result)
    players = record.tags.get("X", ""), record.tags.get("O", "")
    for ply, move in enumerate(record.moves, 1):
        reward = "null" if won is None else won if position.to_move == "X" else -won
        played = Json(number), Json(ply), str(move), Json(move.cell)
        yield Row(0, str(position), (*played, record.result, Json(reward), *players))
        position = position.play(move)


def _bad(error: RecordError, number: int) -> Row:
    place, _, cause = worded(error).partition(": ")
    others = Json(number), Json(0), "", Json(-1), "", Json("null"), "", ""
    return Row(int(place.removeprefix("line ")), "", others, cause)
