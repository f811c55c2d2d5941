"""From whatever `Position` is given to the kernel's State.

The kernel reads canonical strings. The other spellings are in `text` and `cells`, which load when
one turns up.
"""

from __future__ import annotations

from solver import _kernel
from solver._errors import PositionError, quoted
from solver._games import BY_INDEX, BY_SIZE, Game, game_named
from solver._notation.turn import FREE_MOVE, read_board, read_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solver._notation.turn import Reading

_INFER_SIDE = -1
_BOARD_NOT_GIVEN = -2

_TO_MARKS = bytes.maketrans(b".XO", b"\0\1\2")
_TO_TEXT = bytes.maketrans(b"\0\1\2", b".XO")


def write_cells(state: _kernel.State) -> str:
    return state.marks.translate(_TO_TEXT).decode()


def read_position(source: object, name: str | None, to_move: object, board: Any) -> _kernel.State:
    """The State for Position's arguments."""
    if isinstance(source, str):
        game, cells, side, forced = _read_canonical(source) or _read_other_text(source)
    else:
        from solver._notation.cells import read_array

        game, cells, side, forced = None, read_array(source), None, None
        if board is None:
            board = FREE_MOVE

    if name is not None:
        asked = game_named(name)
        if game not in (None, asked):
            raise PositionError(f"the position is of {game and game.name}, not of {asked.name}")
        game = asked
    game = game_of_size(len(cells), game)

    if to_move is not None:
        if side not in (None, read_side(to_move)):
            raise PositionError(f"the position has {'XO'[side or 0]} to move, not {to_move}")
        side = read_side(to_move)
    if board is not None and board is not ...:
        if forced not in (None, read_board(board)):
            raise PositionError(f"the position names another board than board={quoted(board)}")
        forced = read_board(board)
    if not game.has_boards and forced not in (None, FREE_MOVE):
        raise PositionError(f"{game.name} has no board to play in; only ultimate has")

    try:
        return _kernel.State(
            game.index,
            cells.encode().translate(_TO_MARKS),
            _INFER_SIDE if side is None else side,
            _BOARD_NOT_GIVEN if forced is None else forced,
        )
    except _kernel.Unreachable as error:
        cause, needs_board = error.args
        if needs_board and isinstance(source, str):
            cause += ": end with :SIDE:BOARD (1-9, or - for any)"
        elif needs_board:
            cause += ": pass board=0-8, or None for any"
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


def _read_canonical(text: str) -> Reading | None:
    """A game's name, bare cells or a canonical string: what programs send, so it is kept quick."""
    if len(text) in BY_SIZE and not text.strip(".XO"):
        return None, text, None, None
    if (parsed := _kernel.parse(text)) is None:
        return None
    game, marks, side, board = parsed
    return (
        BY_INDEX[game],
        marks.translate(_TO_TEXT).decode(),
        None if side == _INFER_SIDE else side,
        None if board == _BOARD_NOT_GIVEN else board,
    )


def _read_other_text(text: str) -> Reading:
    from solver._notation.text import read_text

    return read_text(text)
