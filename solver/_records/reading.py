"""Reads game records one at a time. The kernel splits their text, in csrc/reading/record.pxi."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import TextIO, TypedDict

from solver import _kernel
from solver._errors import InputError, MoveError, RecordError, particulars
from solver._games import game_named
from solver._move import notation_number
from solver._position import Position
from solver._records import Record

LONGEST_TEXT = 1 << 20  # characters in a line
_LONGEST_GAME = 8 * LONGEST_TEXT  # bytes, with its comments
_SHORT_GAME = 4096  # bytes
# For the bytes that are not UTF-8, as "surrogateescape" leaves them.
_AS_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


class VariationText(TypedDict):
    """Moves in parentheses. They follow the first `ply` moves of the line `parent`: 0 for the main
    line, and otherwise a variation, counted from 1."""

    parent: int
    ply: int
    moves: list[str]
    move_lines: list[int]


class GameText(TypedDict):
    """A game as it is written, before the rules have seen it."""

    line: int
    tags: dict[str, str]
    to_move: str | None
    moves: list[str]
    move_lines: list[int]
    variations: list[VariationText]
    error: str | None


def read_games(
    source: str | os.PathLike[str] | TextIO,
    *,
    game: str | None = None,
    notation: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a file, given by its path or open as text, one at a time.

    game:     for records that name none, which are otherwise classic. The others must agree.
    notation: how bare numbers count, as in Position.play. A name is read under any.
    on_error: is given the RecordError of each game that cannot be read, and the rest are then
              read. Without it, the first is raised.
    """
    game = None if game is None else game_named(game).name
    for text in split_games(source, notation=notation):
        try:
            record = _record(text, game, notation)
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record


def split_games(
    source: str | os.PathLike[str] | TextIO, *, notation: str | None = None
) -> Iterator[GameText]:
    """The tags and moves of each game of a file, as text. They are not checked by the rules."""
    notation_number(notation)
    has_pairs = notation == "codingame"
    with (
        open(source, encoding="utf-8", errors="surrogateescape")
        if isinstance(source, (str, os.PathLike))
        else nullcontext(source)
    ) as file:
        lines = _lines(file)
        pending, number, is_whole = b"", 1, False
        while not is_whole:
            # A game is scanned anew when lines are added, so a long one gets many at a time.
            more = _take(lines, 1 if len(pending) < _SHORT_GAME else len(pending))
            pending, offset, is_whole = pending + more, 0, not more
            while found := _kernel.next_record(pending, offset, number, is_whole, has_pairs):
                text, offset, number = found
                yield text
            pending = pending[offset:]
            if len(pending) > _LONGEST_GAME:
                raise RecordError(
                    f"line {number}: a game or a comment is longer than {_LONGEST_GAME >> 20} MiB"
                )


def _lines(file: TextIO) -> Iterator[bytes]:
    """Each line in UTF-8."""
    number = 0
    while line := file.readline(LONGEST_TEXT + 1):
        number += 1
        if len(line) > LONGEST_TEXT:
            raise RecordError(f"line {number} is longer than {LONGEST_TEXT:,} characters")
        if "\0" in line:
            raise RecordError(f"line {number} is not text in UTF-8; save the file in that encoding")
        try:
            yield line.encode()
        except UnicodeEncodeError:  # it was not UTF-8, and PGN's own standard is Latin-1
            yield line.translate(_AS_WINDOWS_1252).encode(errors="replace")


def _take(lines: Iterator[bytes], size: int) -> bytes:
    """Whole lines, of at least `size` bytes unless they run out."""
    taken = bytearray()
    while len(taken) < size and (line := next(lines, None)):
        taken += line
    return bytes(taken)


def _record(text: GameText, game: str | None, notation: str | None) -> Record:
    if text["error"]:
        raise RecordError(text["error"])
    line, hint = text["line"], ""
    if not (game or text["tags"].keys() & {"Game", "Position"}):
        hint = "; no game is named, so it was read as classic: give a Game tag or --game"

    written = [list(zip(text["move_lines"], text["moves"], strict=True))]
    for variation in text["variations"]:
        own = zip(variation["move_lines"], variation["moves"], strict=True)
        written.append([*written[variation["parent"]][: variation["ply"]], *own])

    def moves(pairs: list[tuple[int, str]]) -> Iterator[str]:
        nonlocal line
        for line, move in pairs:  # noqa: B007
            yield move  # `line` is kept for the message
        line = text["line"]

    main, *variations = map(moves, written)
    try:
        start = _start(text, game)
        record = Record(start, main, text["tags"], variations=variations, notation=notation)
    except MoveError as error:
        if not notation:
            _refuse_doubtful(start, " ".join(text["moves"]), text["line"])
        raise RecordError(f"line {line}: {error.reason}{hint}") from None
    except InputError as error:
        raise RecordError(f"line {line}: {error.reason}") from None
    if not notation and (text["variations"] or text["moves"] != list(map(str, record.moves))):
        for pairs in filter(None, written):
            _refuse_doubtful(start, [move for _, move in pairs], line)
    return record


def _refuse_doubtful(start: Position, moves: list[str] | str, line: int) -> None:
    """Bare numbers may make a game in another notation."""
    try:
        start.read_moves(moves)
    except MoveError as error:
        if error.option:
            raise RecordError(*particulars(error, f"line {line}: ")) from None


def _start(text: GameText, game: str | None) -> Position:
    tags, moves = text["tags"], text["moves"]
    named = game_named(tags["Game"]).name if "Game" in tags else game
    if game not in (None, named):
        raise RecordError(f"the game is {named}, not {game}")
    if "Position" in tags:
        return Position(tags["Position"], game=named, to_move=text["to_move"])
    if not named and moves and "-" in moves[0]:
        raise RecordError("the moves could be of any kind of ultimate: give a Game tag or --game")
    return Position(named or "classic", to_move=text["to_move"])
