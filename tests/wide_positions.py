"""Positions of wide boards that are small enough for a plain search, and still full of threats."""

import contextlib

import oracle

from solver import Position, PositionError, solve


def with_window(game, rng, side=5, marks=(5, 10), least_nodes=0):
    """Full but for one square window, which has a few marks. Outside it no three are in a row."""
    rows, columns, _ = oracle.flat(game)
    height, width = min(side, rows), min(side, columns)
    while True:
        top, left = rng.randint(0, rows - height), rng.randint(0, columns - width)
        cells = ["XO"[(c // 2 + r) % 2] for r in range(rows) for c in range(columns)]
        window = [(top + r) * columns + left + c for r in range(height) for c in range(width)]
        for cell in window:
            cells[cell] = "."
        for cell in rng.sample(window, rng.randint(*marks)):
            cells[cell] = "X" if cells.count("X") < cells.count("O") else "O"
        with contextlib.suppress(PositionError):
            position = Position("".join(cells), game=game, to_move=rng.choice("XO"))
            if position.outcome or position.immediate_wins():
                continue
            if solve(position, nodes=least_nodes).nodes >= least_nodes:
                return position


def drawn(game, x, o, to_move="X"):
    """From the names of each side's cells."""
    empty = Position(game)
    marks = {empty.move(name): mark for mark in "XO" for name in (x, o)[mark == "O"].split()}
    cells = "".join(marks.get(cell, ".") for cell in range(len(empty.cells)))
    return Position(cells, game=game, to_move=to_move)
