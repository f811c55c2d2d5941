"""How `play` shows a board, and puts a game's end into words."""

from collections.abc import Iterable

import solver
from solver.cli.options import wants_color

_CLASSIC_LINES = solver.Position("classic").lines


def mark(game: str, side: str) -> str:
    """Classic writes its second mark as the digit."""
    return "0" if game == "classic" and side == "O" else side


def board(position: solver.Position) -> str:
    return solver.draw(position, color=wants_color(), o_mark=mark(position.game, "O"))


def ending(position: solver.Position) -> str:
    assert position.outcome
    tied = position.outcome == "draw"
    verdict = "It's a tie!" if tied else f"{mark(position.game, position.outcome)} has won!"
    if position.game == "classic":
        return verdict
    return f"{verdict}\n{_why_tied(position) if tied else _how_won(position)}"


def _why_tied(position: solver.Position) -> str:
    if position.game == "ultimate-count":
        return f"No move is left, and each has won {position.boards.count('X')} of the boards."
    if position.game == "ultimate":
        return "No move is left, and nobody has three boards in a line."
    if "." in position.cells:
        return "Neither player has two floors left with a line free of the other's marks."
    return "The board is full."


def _how_won(position: solver.Position) -> str:
    if position.game.startswith("ultimate"):
        won = {i for i, winner in enumerate(position.boards) if winner == position.outcome}
        for line in filter(won.issuperset, _CLASSIC_LINES):
            return f"Three boards in a line: {', '.join(str(i + 1) for i in line)}."
        lost = position.boards.count("O" if position.outcome == "X" else "X")
        return f"No move is left, so the most boards win: {len(won)} to {lost}."
    made = list(filter(set(position.winning_cells).issuperset, position.lines))
    if position.game != "floors":
        return f"{'Four' if len(made[0]) == 4 else 'Three'} in a line: {_names(position, made[0])}."
    for line in made:
        if line[0] // 9 != line[-1] // 9:
            return f"The same cell on all three floors: {_names(position, line)}."
    one_per_floor = {line[0] // 9: _names(position, line) for line in made}
    return f"A line on each of two floors: {' and '.join(one_per_floor.values())}."


def _names(position: solver.Position, cells: Iterable[int]) -> str:
    return " ".join(str(solver.Move(position.game, cell)) for cell in cells)
