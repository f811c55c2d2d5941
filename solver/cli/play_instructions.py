"""The rules of the larger games, with worked examples that are played out by the real rules."""

from itertools import chain, zip_longest
from textwrap import fill

import solver
from solver.cli.play_words import board, ending

TITLES = {
    "classic": "Tic-tac-toe",
    "cube": "Tic-tac-toe in a 3x3x3 cube",
    "floors": "Tic-tac-toe on three floors",
    "qubic": "Qubic, tic-tac-toe in a 4x4x4 cube",
    "ultimate": "Ultimate tic-tac-toe",
    "ultimate-count": "Ultimate tic-tac-toe, where the most boards win",
}
COMMANDS = "Type moves to list the legal moves, hint for the best one, undo to take a turn back."

_ULTIMATE = (
    "There are nine boards of nine cells. Boards and cells are both numbered 1 to 9 in reading "
    "order. The cell that you play names the board where your opponent must reply. A line wins "
    "a board, and a won or full board is closed. Sent to a closed board, you may play in any "
    "open one. Three won boards in a line win the game."
)
_RULES = {
    "cube": "The cube's three floors stand side by side. Three marks in a straight line win, "
    "within a floor or through the floors. A tie cannot happen.",
    "floors": "Win with a line on each of two floors, or with the same cell on all three floors. "
    "No diagonal runs between floors. A floor stays open after a line is made on it, and both "
    "players can have a line there. The game is tied as soon as neither player has two floors "
    "with a line free of the other's marks.",
    "qubic": "The cube's four floors stand side by side. Four marks in a straight line win, "
    "within a floor or through the floors. A full board is a tie.",
    "ultimate": f"{_ULTIMATE} If no move is left, it is a tie.",
    "ultimate-count": f"{_ULTIMATE} If no move is left, whoever has won more boards wins.",
}
_ENTRY_3D = (
    "A move is a floor, a row and a column. For floor 1, row B, column 3, type 1B3 or 1 2 3, or "
    "make three entries: 1, then B, then 3. That gives:",
    "1B3",
)
_ENTRY_ULTIMATE = (
    "A move is a board and a cell. For the top right cell of the middle board, type 5-3 or 5 3. "
    "The reply must then go in board 3, at the top right:",
    "5-3",
)
_WON_BY_COUNT = (
    "ultimate-count:..O...XXX/OXOXXO.OO/OXX..XO.X/XXXO..X../"
    "..XO.XX.X/..O.OXO../OO.OO.X.O/OOXXXOXX./..O.OOX.O:O:-"
)


def _game(game: str, x_moves: str, o_moves: str) -> solver.Position:
    moves = chain.from_iterable(zip_longest(x_moves.split(), o_moves.split()))
    return solver.Position(game).play(*filter(None, moves))


def _ways_to_win(game: str) -> dict[str, solver.Position]:
    if game == "cube":
        return {
            "A line within a floor": _game(game, "1A1 1B2 1C3", "2A2 3C1"),
            "A line straight up": _game(game, "1B2 2B2 3B2", "1A1 3C1"),
            "A diagonal through the floors": _game(game, "1A1 2B2 3C3", "1A2 3C1"),
        }
    if game == "qubic":
        return {
            "A line within a floor": _game(game, "1A1 1A2 1A3 1A4", "2B1 3C1 4A2"),
            "A line straight up": _game(game, "1B2 2B2 3B2 4B2", "2B1 3C1 4A2"),
            "A diagonal through the floors": _game(game, "1A1 2B2 3C3 4D4", "2B1 3C1 4A2"),
        }
    if game == "floors":
        return {
            "Lines on two floors": _game(game, "1A1 1A2 1A3 3A1 3B2 3C3", "2A1 2B3 2C2 1C1 3A2"),
            "The same cell on every floor": _game(game, "1B2 2B2 3B2", "1A1 3C1"),
        }
    ways = {
        "Three boards in a line": _game(
            game, "1-4 1-5 1-6 2-4 2-5 2-6 3-7 3-8 3-9", "4-1 5-1 6-2 4-2 5-2 6-3 7-3 8-3"
        )
    }
    if game == "ultimate-count":
        ways["More boards at the end"] = solver.Position(_WON_BY_COUNT)
    return ways


def instructions(game: str) -> str:
    how_to_enter, move = _ENTRY_ULTIMATE if game.startswith("ultimate") else _ENTRY_3D
    parts = [
        fill(_RULES[game], 78),
        fill(how_to_enter, 78),
        board(solver.Position(game).play(move)),
    ]
    for way, position in _ways_to_win(game).items():
        reason = ending(position).partition("\n")[2]
        parts += [f"How to win: {way.lower()}.", board(position), reason]
    return "\n\n".join([*parts, fill(COMMANDS, 78)])
