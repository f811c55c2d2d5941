"""Moves, their names, and the ways that people type them."""

from __future__ import annotations

from solver import _kernel
from solver._errors import InputError, MoveError, quoted
from solver._games import AS_DRAWN, Game, game_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, SupportsIndex, TypeAlias

    MoveLike: TypeAlias = str | SupportsIndex | Sequence[int]

NOTATIONS = ("standard", "codingame")

_COMPASS = ("NW", "N", "NE", "W", "C", "E", "SW", "S", "SE")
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


def check_notation(notation: object) -> None:
    if notation is not None and notation not in NOTATIONS:
        raise InputError(f"the notation must be {' or '.join(NOTATIONS)}, not {quoted(notation)}")


def read_move(game: Game, given: Any, notation: str | None = None) -> Move:
    """The move that a name, cell number, coordinates or Move stands for, legal or not."""
    if notation == "codingame" and not isinstance(given, Move):
        return _read_row_and_column(game, given)
    if isinstance(given, str):
        return _read_name(game, given)
    if isinstance(given, Move) and given._game.shape != game.shape:
        raise MoveError(f"{given} is a move of {given.game}, not of {game.name}")
    if _is_integer(given):
        return Move(game.name, int(given))
    if isinstance(given, (tuple, list)) and all(map(_is_integer, given)):
        if len(given) == len(game.shape) and all(
            0 <= a < b for a, b in zip(given, game.shape, strict=True)
        ):
            return _move_at(game, given)
        ranges = (f"{axis} 0-{n - 1}" for axis, n in zip(game.axes, game.shape, strict=True))
        raise MoveError(f"{quoted(given)} is no cell of {game.name}: give {' and '.join(ranges)}")
    raise MoveError(f"a move is a name, a cell number, coordinates or a Move, not {quoted(given)}")


def _is_integer(value: object) -> bool:
    is_scalar = not getattr(value, "shape", ()) and not isinstance(value, bool)
    return is_scalar and hasattr(value, "__index__")


def _move_at(game: Game, coords: Sequence[int]) -> Move:
    cell = 0
    for part, length in zip(coords, game.shape, strict=True):
        cell = cell * length + int(part)
    return moves_of(game)[cell]


def _read_row_and_column(game: Game, given: Any) -> Move:
    """CodinGame's form: both count from 0, over the whole grid."""
    import re

    if len(game.shape) != 2:
        raise MoveError(f"a row and a column cannot name a cell of {game.name}")
    rows, columns = game.shape
    text = " ".join(map(str, given)) if isinstance(given, (tuple, list)) else given
    match = isinstance(text, str) and re.fullmatch(r"([0-9]{1,2})[ ,]+([0-9]{1,2})", text.strip())
    if not match or int(match[1]) >= rows or int(match[2]) >= columns:
        raise MoveError(
            f"cannot read the move {quoted(given)}: give a row 0-{rows - 1}, then a column "
            f"0-{columns - 1}, as in '0 0'"
        )
    place = int(match[1]) * columns + int(match[2])
    return moves_of(game)[AS_DRAWN[place] if game.has_boards else place]


def _read_name(game: Game, text: str) -> Move:
    import re

    axes = game.axes
    name = text.strip().strip("()[]").strip().upper()
    points = [point.strip() for point in name.split("/")]
    if game.has_boards and len(points) == 2 and all(point in _COMPASS for point in points):
        return _move_at(game, [_COMPASS.index(point) for point in points])
    parts = re.findall(r"[0-9]+|[A-Z]", name)
    if len(parts) == 1 and max(game.shape) <= 9:  # "22" for "2 2"
        parts = list(parts[0])
    if len(parts) != len(axes) or not re.fullmatch(r"[0-9A-Z][0-9A-Z\s,\-–]{,20}", name):
        problem = f"cannot read the move {quoted(text)}" if name else "the move is empty"
        example = moves_of(game)[game.size // 2]
        raise MoveError(f"{problem}: give the {', then the '.join(axes)}, as in {example}")

    if game.has_boards and parts[0].isdigit() != parts[1].isdigit():
        raise MoveError(
            f"{quoted(text)} looks like a square of the 9x9 grid: give the board, then the cell, "
            "as in 5-3, or the row and column from 0 with --notation codingame"
        )

    coords = []
    for axis, part, width in zip(axes, parts, game.shape, strict=True):
        if part.isdigit():
            index = int(part) - 1
        elif axis == "row" or game.has_boards:
            index = ord(part) - ord("A")
        else:
            raise MoveError(f"the {axis} in {quoted(text)} must be a number, 1-{width}")
        if not 0 <= index < width:
            choices = f"A-{game.row_letters[-1]} or 1-{width}" if axis == "row" else f"1-{width}"
            raise MoveError(f"{axis} {part} does not exist: the {axis}s are {choices}")
        coords.append(index)
    return _move_at(game, coords)
