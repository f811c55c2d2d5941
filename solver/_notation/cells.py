"""From the signs that people use for cells, and from lists and arrays, to a string of ".XO"."""

from __future__ import annotations

from solver._errors import PositionError, quoted
from solver._games import AS_DRAWN, BY_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_CELLS = max(BY_SIZE)
_ROW_COUNTS = {size // game.shape[-1] for size, game in BY_SIZE.items()}

# A sign is a string as typed, or a number from an array. The string "0" is in no table,
# because it is an O among letters and an empty cell among digits.
_BLANKS: dict[object, str] = dict.fromkeys(["", *" ._-*bB·", "None", "null"], ".")
_LETTERS: dict[object, str] = {"X": "X", "x": "X", "×": "X", "O": "O", "o": "O"}
_NUMBERS: dict[object, str] = {"1": "X", "2": "O", "-1": "O", 1: "X", 2: "O", -1: "O"}
_MARKS = _BLANKS | _LETTERS | _NUMBERS | {0: "."}


def is_sign(sign: object) -> bool:
    return sign in _MARKS or sign == "0"


def read_signs(signs: list[Any]) -> str:
    """One of ".XO" for each sign. Signs that could be meant in two ways are refused."""
    for number, sign in enumerate(signs, 1):
        if not is_sign(sign):
            kind = "character" if isinstance(sign, str) and len(sign) == 1 else "value"
            raise PositionError(
                f"unknown {kind} {quoted(sign)} at cell {number}: "
                "use X, O and a dot, or 1, -1 and 0"
            )
    used = set(signs)
    letters, numbers, blanks = (not used.isdisjoint(kind) for kind in (_LETTERS, _NUMBERS, _BLANKS))
    if letters and numbers:
        raise PositionError("the marks mix letters and numbers: use X and O, or 1 and -1")
    if blanks and (0 in used or ("0" in used and numbers)):
        raise PositionError("0 could be O or an empty cell here: use one sign for empty cells")
    if "0" in used and not blanks and not used.isdisjoint("Oo"):
        raise PositionError("0 could be O or an empty cell here: write empty cells as dots")
    zero = "O" if letters or blanks else "."
    return "".join([_MARKS.get(sign, zero) for sign in signs])


def from_drawn(cells: str) -> str:
    """Ultimate's cells board by board, from the rows of its 9x9 picture."""
    return "".join([cells[place] for place in AS_DRAWN])


def read_array(source: Any) -> str:
    """The cells of nested lists or an array: one flat row, or the game's shape."""
    if not _is_row(source := _plain(source)):
        raise PositionError(f"a position is text, a list or an array, not {quoted(source)}")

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
        if len(level) in _ROW_COUNTS and all(map(_is_row_of_text, level)):
            level = [list(row) for row in level]

    cells = read_signs([_sign(item) for item in level])
    game = BY_SIZE.get(len(cells))
    if game is None or len(shape) == 1:
        return cells
    if tuple(shape) != game.shape:
        raise PositionError(
            f"the shape {tuple(shape)} fits no game: "
            f"give {game.size} cells in one row, or in the shape {game.shape}"
        )
    return from_drawn(cells) if game.has_boards else cells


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


def _is_row_of_text(item: object) -> bool:
    """Whether it is a string such as "X.O", which stands for a row of cells."""
    return isinstance(item, str) and len(item) > 2 and item not in _MARKS


def _sign(item: object) -> object:
    if item is None:
        return ""
    if isinstance(item, bytes):
        item = item.decode("latin-1")
    if isinstance(item, str):
        return item.strip()
    is_number = isinstance(item, (int, float)) and not isinstance(item, bool)
    return item if is_number else f"<{type(item).__name__}>"
