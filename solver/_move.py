"""Moves, their names, and the ways that people type them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence

from solver import _kernel
from solver._errors import InputError, MoveError, particulars, quoted
from solver._games import AS_DRAWN, BY_INDEX, Game, game_named

NOTATIONS = ("standard", "codingame", "cells")

_NO_NOTATION = 0
_BY_ROWS = 2
_MOVES: dict[str, tuple[Move, ...]] = {}


class Move(int):
    """A cell of one game. It is its cell number, prints as its name, and is always true."""

    __module__ = "solver"

    _game: Game
    _coords: tuple[int, ...]
    _name: str

    def __new__(cls, game: str, cell: int) -> Move:
        moves = _MOVES.get(game) or moves_of(game_named(game))
        if not _is_integer(cell):
            raise MoveError(f"a cell is a number, not {quoted(cell)}; Position.move reads names")
        if not 0 <= cell < len(moves):
            raise MoveError(f"cell {cell} does not exist: {game} has cells 0-{len(moves) - 1}")
        return moves[cell]

    @property
    def game(self) -> str:
        """The name of the game that the move belongs to."""
        return self._game.name

    @property
    def cell(self) -> int:
        """The cell's number in reading order, from 0."""
        return int(self)

    @property
    def coords(self) -> tuple[int, ...]:
        """The parts of the name, from 0: (row, column), (floor, row, column) or (board, cell)."""
        return self._coords

    @property
    def row(self) -> int:
        """The row, from 0: of ultimate's 9x9 grid, and in 3D within the floor."""
        return self._on_grid()[0]

    @property
    def column(self) -> int:
        """The column, as `row` counts."""
        return self._on_grid()[1]

    def written(self, notation: str | None = None) -> str:
        """As an answer gives it: its row and column under "codingame", and otherwise its name."""
        check_notation(self._game, notation)
        return f"{self.row} {self.column}" if notation == "codingame" else self._name

    def _on_grid(self) -> tuple[int, ...]:
        return divmod(AS_DRAWN[self], 9) if self._game.has_boards else self._coords[-2:]

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self._name

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else self._name, spec)

    def __repr__(self) -> str:
        return f"Move({self.game!r}, {int(self)})"

    def __reduce__(self) -> tuple[type[Move], tuple[str, int]]:
        return Move, (self.game, int(self))


def moves_of(game: Game) -> tuple[Move, ...]:
    """Every move of a game, by cell. Each is made once."""
    if game.name not in _MOVES:
        _MOVES[game.name] = tuple(
            _new_move(game, cell, name) for cell, name in enumerate(_kernel.move_names(game.index))
        )
    return _MOVES[game.name]


def _new_move(game: Game, cell: int, name: str) -> Move:
    move = int.__new__(Move, cell)
    move._game, move._name, move._coords = game, name, ()
    for length in reversed(game.shape):
        cell, part = divmod(cell, length)
        move._coords = (part, *move._coords)
    return move


def notation_number(notation: object) -> int:
    if notation is None:
        return _NO_NOTATION
    if notation not in NOTATIONS:
        raise InputError(f"the notation must be {' or '.join(NOTATIONS)}, not {quoted(notation)}")
    return 1 + NOTATIONS.index(notation)


def check_notation(game: Game, notation: str | None) -> None:
    notation_number(notation)
    if notation == "codingame" and len(game.shape) > 2:
        raise MoveError(f"a row and a column cannot name a cell of {game.name}", "unreadable-move")


def read_move(game: Game, given: object, notation: str | None = None) -> Move:
    """The move that a name, cell number, coordinates or Move stands for, legal or not."""
    if isinstance(given, Move):
        if given._game.shape != game.shape:
            raise MoveError(f"{given} is a move of {given.game}, not of {game.name}")
        return moves_of(game)[given]
    if notation == "codingame" and not isinstance(given, str):
        given = " ".join(map(str, given)) if isinstance(given, (tuple, list)) else str(given)
    if isinstance(given, str):
        try:
            return moves_of(game)[_kernel.parse_move(game.index, given, notation_number(notation))]
        except _kernel.Refused as refusal:
            raise MoveError(*particulars(refusal)) from None
    if _is_integer(given):
        return Move(game.name, operator.index(given))  # type: ignore[arg-type]
    if isinstance(given, (tuple, list)) and all(map(_is_integer, given)):
        return _move_at(game, given)
    raise MoveError(f"a move is a name, a cell number, coordinates or a Move, not {quoted(given)}")


def read_moves(
    start: _kernel.State, moves: str | Iterable[object], notation: str | None, order: int
) -> tuple[Move, ...]:
    """The legal moves of a list. Only as a whole can it show in which notation its numbers are."""
    game = BY_INDEX[start.game]
    if not isinstance(moves, str):
        moves = " ".join([f'"{_as_text(game, move, notation, order)}"' for move in moves])
    try:
        cells = _kernel.parse_moves(start, moves, notation_number(notation), order)
    except _kernel.Refused as refusal:
        raise MoveError(*particulars(refusal)) from None
    return tuple([moves_of(game)[cell] for cell in cells])


def _as_text(game: Game, given: object, notation: str | None, order: int) -> str:
    """One item of a list, in the list's notation."""
    if isinstance(given, str):
        return given.replace('"', "'")
    move = read_move(game, given, notation)
    if notation == "cells":
        place = AS_DRAWN[move] if game.has_boards else int(move)
        # A Move is a cell, while a bare number counts in the list's order.
        return str(place if order == _BY_ROWS and isinstance(given, Move) else int(move))
    return move.written(notation)


def _is_integer(value: object) -> bool:
    is_scalar = not getattr(value, "shape", ()) and not isinstance(value, bool)
    return is_scalar and hasattr(value, "__index__")


def _move_at(game: Game, coords: Sequence[int]) -> Move:
    lengths = list(zip(coords, game.shape, strict=False))
    if len(coords) != len(game.shape) or not all(0 <= part < length for part, length in lengths):
        ranges = (f"{axis} 0-{n - 1}" for axis, n in zip(game.axes, game.shape, strict=True))
        raise MoveError(f"{quoted(coords)} is no cell of {game.name}: give {' and '.join(ranges)}")
    cell = 0
    for part, length in lengths:
        cell = cell * length + int(part)
    return moves_of(game)[cell]
