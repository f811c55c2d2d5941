"""Positions and results as text."""

from __future__ import annotations

from solver._games import AS_DRAWN, Game
from solver._position import Position
from solver._results import MoveResult, Result

# ANSI styles.
_MARK_STYLES = {"X": "1;36", "O": "1;35"}
_VALUE_STYLES = {"win": "32", "draw": "33", "loss": "31"}
_DIM, _BOLD, _REVERSED = "2", "1", ";7"

_FLOOR_GAP = " " * 4
_SCREEN = 80  # columns


def draw(subject: Position | Result | str, *, color: bool = False, o_mark: str = "O") -> str:
    """The board as text, with coordinates and without a final newline.

    A Result found with `all_moves` shows each move's value in its cell: W, D or L, with the
    distance where it is known, or an unproven move's score in hundredths, such as +35.
    A move that was not searched shows ?.
    `color` adds ANSI colours, and `o_mark` is the character drawn for O.
    """
    position = Position(getattr(subject, "position", subject))
    moves: tuple[MoveResult, ...] = getattr(subject, "moves", None) or ()

    labels = [
        (o_mark if mark == "O" else mark, _MARK_STYLES.get(mark, "")) for mark in position.cells
    ]
    if position.forced_board is not None:
        for move in position.legal_moves:
            labels[move] = "*", _BOLD
    for cell in position.winning_cells:
        labels[cell] = labels[cell][0], labels[cell][1] + _REVERSED
    for result in moves:
        labels[result.move] = _value_label(result), _VALUE_STYLES.get(result.value or "", _DIM)

    game = position._game
    across = 9 if game.has_boards else game.grids * game.columns
    width = 4 if moves and across * 5 < _SCREEN else 3
    cells = [_paint(text.center(width), style if color else "") for text, style in labels]
    if position.boards:
        lines = _draw_boards(position, cells, width, o_mark, color)
    else:
        lines = _draw_floors(cells, game, width)
    return "\n".join(line.rstrip() for line in lines)


def _value_label(result: MoveResult) -> str:
    if not result.depth:
        return "?"
    if result.value is None:
        return f"{round(result.score * 100):+d}"
    return f"{result.value[0].upper()}{'' if result.distance is None else result.distance}"


def _paint(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style else text


def _draw_floors(cells: list[str], game: Game, width: int) -> list[str]:
    """One grid, or a grid for each floor, side by side."""
    size, floors = game.columns, game.grids
    rows = ["|".join(cells[start : start + size]) for start in range(0, len(cells), size)]
    rule = "+".join(["-" * width] * size)
    heading = " ".join(str(column + 1).center(width) for column in range(size))

    lines = []
    if floors > 1:
        titles = [f"Floor {floor + 1}".center(len(rule)) for floor in range(floors)]
        lines.append("  " + _FLOOR_GAP.join(titles))
    lines.append("  " + _FLOOR_GAP.join([heading] * floors))
    for row, letter in enumerate(game.row_letters):
        if row:
            lines.append("  " + _FLOOR_GAP.join([rule] * floors))
        lines.append(f"{letter} {_FLOOR_GAP.join(rows[row :: game.rows])}")
    return lines


def _draw_boards(
    position: Position, cells: list[str], width: int, o_mark: str, color: bool
) -> list[str]:
    """Ultimate. Each board's number and state are in its frame, and cell numbers on the left."""
    notes = {"X": "X won ", "O": f"{o_mark} won ", "draw": "drawn ", None: ""}
    titles = []
    for board, outcome in enumerate(position.boards):
        note, style = notes[outcome], _MARK_STYLES.get(outcome or "", "")
        if board == position.forced_board:
            # In ultimate-open it may have an owner, and the frame has room for six signs.
            note, style = f"{note[0]} PLAY" if note else "PLAY ", _BOLD
        titles.append(_paint(f" {board + 1} {note}".center(3 * width, "-"), style if color else ""))

    drawn = [cells[cell] for cell in AS_DRAWN]
    thirds = ["".join(drawn[start : start + 3]) for start in range(0, 81, 3)]
    lines = []
    for row in range(9):
        if row % 3 == 0:
            lines.append(f"    +{'+'.join(titles[row : row + 3])}+")
        first = row % 3 * 3 + 1
        lines.append(f"{first}-{first + 2} |{'|'.join(thirds[row * 3 : row * 3 + 3])}|")
    lines.append("    +" + ("-" * 3 * width + "+") * 3)
    return lines
