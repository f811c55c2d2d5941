"""How `play` shows a board, and puts a game's end into words."""

from collections.abc import Iterable

import solver
from solver.cli.options import wants_color

_NUMBERS = {3: "Three", 4: "Four"}


def mark(position: solver.Position, side: str) -> str:
    return solver.game_named(position.game).o_mark if side == "O" else side


def in_marks(position: solver.Position, sentence: str) -> str:
    """With the game's own sign for the player O."""
    return sentence.replace(" O ", f" {mark(position, 'O')} ")


def board(position: solver.Position) -> str:
    return solver.draw(position, color=wants_color(), o_mark=mark(position, "O"))


def ending(position: solver.Position) -> str:
    assert position.outcome
    tied = position.outcome == "draw"
    verdict = "It's a tie!" if tied else f"{mark(position, position.outcome)} has won!"
    game = solver.game_named(position.game)
    if not game.ways_to_win:
        return verdict
    why = game.tie.format(position.boards.count("X")) if tied else _how_won(position)
    return f"{verdict}\n{why}"


def _how_won(position: solver.Position) -> str:
    if position.boards:
        won = {i for i, winner in enumerate(position.boards) if winner == position.outcome}
        for line in filter(won.issuperset, position.lines):  # the first board's are the boards' too
            return f"Three boards in a line: {', '.join(str(i + 1) for i in line)}."
        lost = position.boards.count("O" if position.outcome == "X" else "X")
        return f"No move is left, so the most boards win: {len(won)} to {lost}."
    made = list(filter(set(position.winning_cells).issuperset, position.lines))
    game = solver.game_named(position.game)
    area = game.rows * game.columns
    by_floor = {line[0] // area: line for line in made if line[0] // area == line[-1] // area}
    if len(by_floor) > 1:
        lines = " and ".join(_names(position, line) for line in by_floor.values())
        return f"A line on each of two floors: {lines}."
    line = made[-1]
    cells, maker = _names(position, line), position.cells[line[0]]
    if line[1] - line[0] == area:
        return f"The same cell on all {_NUMBERS[len(line)].lower()} floors: {cells}."
    whose = "" if maker == position.outcome else f" for {mark(position, maker)}"
    return f"{_NUMBERS.get(len(line), len(line))} in a line{whose}: {cells}."


def _names(position: solver.Position, cells: Iterable[int]) -> str:
    return " ".join(str(solver.Move(position.game, cell)) for cell in cells)
