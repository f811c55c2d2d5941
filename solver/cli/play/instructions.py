"""The rules of a game, with worked examples that are played out by the real rules."""

from textwrap import fill

import solver
from solver.cli.play.words import board, ending

COMMANDS = (
    "Type moves to list the legal moves, hint for the best one, undo to take a turn back, "
    "save FILE to keep the game."
)

# By the first part of a move's name: how to enter one, and the move of that example.
_ENTRY = {
    "row": ("A move is a row and a column. For row B, column 3, type B3 or 2 3. That gives:", "B3"),
    "floor": (
        "A move is a floor, a row and a column. For floor 1, row B, column 3, type 1B3 or 1 2 3, "
        "or make three entries: 1, then B, then 3. That gives:",
        "1B3",
    ),
    "board": (
        "A move is a board and a cell. For the top right cell of the middle board, type 5-3 or "
        "5 3. The reply must then go in board 3, at the top right:",
        "5-3",
    ),
}


def instructions(game: solver.Game) -> str:
    how_to_enter, move = _ENTRY[game.axes[0]]
    if game.rows < 2 or game.columns < 3:
        how_to_enter, move = "A move is a row's letter and a column's number. A1 gives:", "A1"
    parts = [
        fill(game.rules, 78),
        fill(how_to_enter, 78),
        board(solver.Position(game.name).play(move)),
    ]
    for way, (start, moves) in game.ways_to_win.items():
        position = solver.Position(start).play(*moves.split())
        reason = ending(position).partition("\n")[2]
        parts += [f"How to win: {way.lower()}.", board(position), reason]
    return "\n\n".join([*parts, fill(COMMANDS, 78)])
