"""From whatever `Position` is given to the kernel's State.

The kernel reads canonical strings. The other spellings are in `text` and `cells`, which load when
one turns up.
"""

from __future__ import annotations

from solver import _kernel
from solver._errors import PositionError, quoted
from solver._games import BY_INDEX, BY_SIZE, Game, game_named
from solver._notation.order import check_order, in_order
from solver._notation.turn import FREE_MOVE, read_board, read_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INFER_SIDE = -1
_BOARD_NOT_GIVEN = -2

_TO_MARKS = bytes.maketrans(b".XO", b"\0\1\2")
_TO_TEXT = bytes.maketrans(b"\0\1\2", b".XO")


def write_cells(state: _kernel.State) -> str:
    return state.marks.translate(_TO_TEXT).decode()


def read_position(
    source: object,
    name: str | None = None,
    to_move: object = None,
    board: Any = ...,
    order: str | None = None,
    marks: object = None,
) -> tuple[_kernel.State, str | None]:
    """The State for Position's arguments, and a warning if no game reaches it."""
    asked = None if name is None else game_named(name)
    check_order(order)
    coding = None
    if marks is not None:
        from solver._notation.signs import read_coding

        coding = read_coding(marks)

    game: Game | None
    rest: list[Any]  # whatever else the kernel reads in a canonical string
    written: str | None = "boards"
    parsed = _parse_canonical(source, asked) if isinstance(source, str) else None
    if parsed:
        index, cells, side, forced, *rest = parsed
        game = BY_INDEX[index]
    else:
        if not isinstance(source, str):
            from solver._notation.cells import read_array

            game, said_side, said_board = None, None, None
            text, written = read_array(source, asked, coding)
            if board is None:
                board = FREE_MOVE
        elif coding is None and len(source) in BY_SIZE and not source.strip(".XO"):
            game, text, said_side, said_board = None, source, None, None
        else:
            from solver._notation.text import read_text

            game, text, written, said_side, said_board = read_text(source, asked, coding)
        game = game_of_size(len(text), game or asked)
        cells, rest = text.encode().translate(_TO_MARKS), []
        side = _INFER_SIDE if said_side is None else said_side
        forced = _BOARD_NOT_GIVEN if said_board is None else said_board

    if asked not in (None, game):
        raise PositionError(f"the position is of {game.name}, not of {asked and asked.name}")
    if to_move is not None:
        if side not in (_INFER_SIDE, read_side(to_move, coding)):
            raise PositionError(f"the position has {'XO'[side]} to move, not {to_move}")
        side = read_side(to_move, coding)
    if board is not None and board is not ...:
        if forced not in (_BOARD_NOT_GIVEN, read_board(board)):
            raise PositionError(f"the position names another board than board={quoted(board)}")
        forced = read_board(board)
    if not game.has_boards and forced not in (_BOARD_NOT_GIVEN, FREE_MOVE):
        raise PositionError(f"{game.name} has no board to play in; only ultimate has")

    try:
        if not game.has_boards:
            return _kernel.State(game.index, cells, side, forced, *rest), None
        # A canonical string runs board by board, so only another order leaves room for doubt.
        certain = order != "rows" if parsed else order is not None or written is None
        return in_order(
            lambda each: _kernel.State(game.index, each, side, forced, *rest),
            cells,
            (order or written) if written else "boards",
            certain,
        )
    except _kernel.Unreachable as error:
        cause, needs_board = error.args
        if needs_board and isinstance(source, str):
            cause += ": end with :SIDE:BOARD (1-9, or - for any)"
        elif needs_board:
            cause += ": pass board=0-8, or None for any"
        elif game.shape == (3, 3, 3) and not isinstance(source, str) and 2 not in cells:
            cause += "; if these are one-hot planes of a 3x3 board, see solver.rl"
        raise PositionError(cause) from None


def game_of_size(count: int, game: Game | None = None) -> Game:
    """The game that has `count` cells, which must be `game` if that is given."""
    if game is None:
        game = BY_SIZE.get(count)
        if game is None:
            sizes = ", ".join(f"{each.name} has {size}" for size, each in sorted(BY_SIZE.items()))
            raise PositionError(
                f"{count} {'cell fits' if count == 1 else 'cells fit'} no game: {sizes}"
            )
    elif count != game.size:
        raise PositionError(
            f"{count} cell{'s' * (count != 1)} given, but {game.name} has {game.size}"
        )
    return game


def is_blank_board(text: str, name: str | None) -> bool:
    """Whether it is an empty board with a space for each cell, and not a gap between lines."""
    if not text or text.strip(" "):
        return False
    return len(text) == game_named(name).size if name else len(text) in BY_SIZE


def _parse_canonical(text: str, game: Game | None) -> tuple[int, bytes, int, int, int] | None:
    parsed = _kernel.parse(text)
    if parsed is None and "=" in text:  # only the kernel reads a board's owner
        bare = text.strip()
        return _kernel.parse(bare) or (_kernel.parse(f"{game.name}:{bare}") if game else None)
    return parsed
