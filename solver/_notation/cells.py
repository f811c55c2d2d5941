"""From lists and arrays to a string of ".XO"."""

from __future__ import annotations

from solver._errors import PositionError, quoted
from solver._games import BY_SIZE, Game
from solver._notation.signs import WHOLE_NUMBER, is_sign, plain_sign, read_signs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solver._notation.signs import Coding

_MOST_CELLS = max(BY_SIZE)
_LONGEST_SIDE, _LARGEST_FLAT = 16, 64


def candidates(game: Game | None) -> list[Game]:
    """The game that was named, or else those that a number of cells can choose."""
    return [game] if game else list(BY_SIZE.values())


def misfit(what: str, shape: tuple[int, ...] | None, game: Game | None) -> PositionError:
    """The refusal of cells in a shape that is not their game's."""
    cause = f"{what} fits no game" if game is None else f"{what} does not fit {game.name}"
    if shape and len(shape) == 2:
        rows, columns = shape
        if 3 <= max(shape) <= _LONGEST_SIDE and 0 < rows * columns <= _LARGEST_FLAT:
            name = f"{rows}x{columns}k{min(5, max(3, min(shape)))}"
            cause += f"; for a flat board of that size, name a game such as {name}"
    return PositionError(cause)


def read_array(source: Any, game: Game | None, coding: Coding) -> tuple[str, str]:
    """The cells of one flat row, or of the game's shape, and the order that this suggests."""
    if not _is_row(source := _plain(source)):
        raise PositionError(f"a position is text, a list or an array, not {quoted(source)}")

    games = candidates(game)
    shape: list[int] = []
    level = [source]
    while any(map(_is_row, level)):
        if not all(_is_row(row) and len(row) == len(level[0]) for row in level):
            raise PositionError("the rows differ in length")
        shape.append(len(level[0]))
        if len(shape) > 3:
            raise PositionError("the lists are nested more deeply than any game's")
        _check_count(len(level) * shape[-1])
        level = [_plain(item) for row in level for item in row]
        if not (level and isinstance(level[0], str) and len(level[0]) > 1):
            continue
        if "." not in (coding or ()) and all(map(_is_decimal, level)):
            level = [int(plain_sign(item)) for item in level]
        if all(_is_text(item, coding) for item in level) and not _are_padded_cells(level, games):
            level = [list(row) for row in level]

    cells = read_signs([_sign(item, coding) for item in level], coding)
    if len(shape) == 1:
        return cells, "boards"
    if all(tuple(shape) != each.shape for each in games):
        raise misfit(f"the shape {tuple(shape)}", tuple(shape), game)
    return cells, "rows"


def _plain(item: Any) -> Any:
    """An array or one of its scalars as Python's own lists and numbers, whichever library's."""
    if hasattr(item, "tolist"):
        count = 1
        for length in getattr(item, "shape", ()):
            count *= length
        _check_count(count)
        return item.tolist()
    return item


def _check_count(count: int) -> None:
    if count > _MOST_CELLS:
        raise PositionError(f"{count} cells fit no game: the largest has {_MOST_CELLS}")


def _is_row(item: object) -> bool:
    return isinstance(item, (list, tuple))


def _is_decimal(item: object) -> bool:
    return isinstance(item, str) and "." in item and WHOLE_NUMBER.fullmatch(item) is not None


def _is_text(item: object, coding: Coding) -> bool:
    """Whether it is a string such as "X.O", which stands for a row of cells."""
    return isinstance(item, str) and len(item) > 1 and not is_sign(item, coding)


def _are_padded_cells(texts: list[str], games: list[Game]) -> bool:
    """Whether there is one string for each cell of a game, and they are too short for its rows."""
    return any(len(texts) == each.size for each in games) and not any(
        len(texts) * len(texts[0]) == each.size for each in games
    )


def _sign(item: object, coding: Coding) -> object:
    if item is None:
        return ""
    if isinstance(item, bytes):
        item = item.decode("latin-1")
    if isinstance(item, str):
        return item.strip()
    is_number = isinstance(item, (int, float)) and (coding or not isinstance(item, bool))
    return item if is_number else f"<{type(item).__name__}>"
