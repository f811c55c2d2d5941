"""Between the kernel's State and notation: the canonical string, the keywords, and refusals.

The other spellings are in _notation_text and _notation_cells, which load when one turns up.
"""

from __future__ import annotations

from solver import _kernel
from solver._errors import PositionError, quoted
from solver._games import BY_INDEX, BY_NAME, BY_SIZE, Game, game_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    # What a source says: its game, cells of ".XO", side and board. None where it is silent.
    Reading: TypeAlias = tuple[Game | None, str, int | None, int | None]

FREE_MOVE = -1
_INFER_SIDE = -1
_BOARD_NOT_GIVEN = -2

_TO_MARKS = bytes.maketrans(b".XO", b"\0\1\2")
_TO_TEXT = bytes.maketrans(b"\0\1\2", b".XO")
_SIDES = {"X": 0, "x": 0, "O": 1, "o": 1, "0": 1, 1: 0, -1: 1, 2: 1}
_BOARDS = {"-": FREE_MOVE} | {str(board + 1): board for board in range(9)}


def write_cells(state: _kernel.State) -> str:
    return state.marks.translate(_TO_TEXT).decode()


def write_position(state: _kernel.State) -> str:
    game, cells = BY_INDEX[state.game], write_cells(state)
    groups = [cells[start : start + game.group] for start in range(0, game.size, game.group)]
    text = f"{game.name}:{'/'.join(groups)}:{'XO'[state.side]}"
    if game.has_boards:
        return f"{text}:{'-' if state.board == FREE_MOVE else state.board + 1}"
    return text


def read_position(source: object, name: str | None, to_move: object, board: Any) -> _kernel.State:
    """The State for Position's arguments."""
    if isinstance(source, str):
        game, cells, side, forced = _read_canonical(source) or _read_other_text(source)
    else:
        from solver._notation_cells import read_array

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
        raise PositionError(_explain(*error.args, game, cells, isinstance(source, str))) from None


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


def read_side(side: Any) -> int:
    """0 for X and 1 for O, from a letter or from an array's number for that mark."""
    try:
        if not isinstance(side, bool):
            return _SIDES[side.strip() if isinstance(side, str) else side]
    except (KeyError, TypeError):
        pass
    raise PositionError(f"the side to move must be X or O, not {quoted(side)}")


def read_board(board: Any) -> int:
    """The board to play in. Text counts from 1, and integers from 0."""
    if isinstance(board, str):
        if board.strip() in _BOARDS:
            return _BOARDS[board.strip()]
        name = board if board.isalnum() and len(board) < 10 else quoted(board)
        raise PositionError(f"board {name} does not exist: give 1-9, or - for a free move")
    if hasattr(board, "__index__") and not isinstance(board, bool) and board in range(-1, 9):
        return int(board)
    raise PositionError(f"board {quoted(board)} does not exist: give 0-8, or -1 for a free move")


def _read_canonical(text: str) -> Reading | None:
    """A game's name, bare cells or a canonical string: what programs send, so it is kept quick."""
    game = BY_NAME.get(text)
    if game:
        return game, "." * game.size, None, None
    if len(text) in BY_SIZE and not text.strip(".XO"):
        return None, text, None, None

    fields = text.split(":", 4)
    game = BY_NAME.get(fields[0])
    if game is None or len(fields) != 3 + game.has_boards or fields[2] not in _SIDES:
        return None
    groups = fields[1].split("/")
    cells = "".join(groups)
    if len(cells) != game.size or cells.strip(".XO") or set(map(len, groups)) != {game.group}:
        return None
    return game, cells, _SIDES[fields[2]], read_board(fields[3]) if game.has_boards else None


def _read_other_text(text: str) -> Reading:
    from solver._notation_text import read_text

    return read_text(text)


def _explain(fault: int, detail: int, game: Game, cells: str, from_text: bool) -> str:
    """Why the kernel refused a position, in words."""
    lead = cells.count("X") - cells.count("O")
    ahead, behind = "XO" if lead > 0 else "OX"
    winner, loser = "XO" if detail == 1 else "OX"
    match fault:
        case _kernel.FAULT_COUNTS:
            return f"{ahead} has {abs(lead)} marks more than {behind}, but the players alternate"
        case _kernel.FAULT_SIDE:
            return f"{ahead} cannot be to move: {ahead} already has a mark more than {behind}"
        case _kernel.FAULT_TWO_WINNERS if game.name == "floors":
            return "both players have won"
        case _kernel.FAULT_TWO_WINNERS:
            return f"both players have a line{' of boards' * game.has_boards}"
        case _kernel.FAULT_MOVE_AFTER_END if detail == 3:
            return "a move was made after the game was drawn"
        case _kernel.FAULT_MOVE_AFTER_END:
            return f"{loser} moved after {winner} had won"
        case _kernel.FAULT_NO_LAST_MOVE if detail == 3:
            return "no last move leads here: the game was drawn earlier"
        case _kernel.FAULT_NO_LAST_MOVE:
            return f"{winner} has lines that no single last move made"
        case _kernel.FAULT_BOARD_TWO_WINNERS:
            return f"both players have a line on board {detail + 1}"
        case _kernel.FAULT_BOARD_NO_LAST_MOVE:
            return f"board {detail + 1} was played in after it was won"
        case _kernel.FAULT_NEEDS_BOARD if from_text:
            return (
                f"{game.name} needs the board to play in: end with :SIDE:BOARD (1-9, or - for any)"
            )
        case _kernel.FAULT_NEEDS_BOARD:
            return f"{game.name} needs the board to play in: pass board=0-8, or None for any"
    return "the position cannot arise in a game"
