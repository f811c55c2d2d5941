"""Make the opening books of floors and qubic from the solver alone: `python -m tools.books`.

It walks the first player's winning strategy against every defence, and records each position that
takes a fresh search more than a few milliseconds. The node counts decide, so the bytes repeat.
"""

from __future__ import annotations

import argparse
import math
import os
import struct
from functools import cache

import solver
from solver import _kernel, _shipped
from solver._files import replacing

WIN = 100  # a book's score is WIN less the distance
SOME_WIN = 1  # as a lower bound, a win of unknown distance
QUICK_NODES = {"floors": 15_000, "qubic": 30_000}

Record = tuple[tuple[int, int], bytes]


def packed_record(state: _kernel.State, lower: int, upper: int, cell: int) -> Record:
    """A BookRecord of csrc/driver/book.pxi, after the key that the records are sorted by."""
    me, you, symmetry = state.book_form()
    image = _symmetries(state.game)[symmetry][cell]
    return (me, you), struct.pack("<QQbbB", me, you, lower, upper, image)


_symmetries = cache(_kernel.symmetries)


def record(result: solver.Result) -> Record:
    assert result.value in ("win", "loss") and result.best_move is not None
    lower, upper = (SOME_WIN, WIN) if result.distance is None else (WIN - result.distance,) * 2
    if result.value == "loss":
        lower, upper = -upper, -lower
    return packed_record(result.position._state, lower, upper, result.best_move)


def make_book(root: solver.Position, quick_nodes: int) -> bytes:
    """The records for `root`, which must be a win."""
    engine, fresh = solver.Engine(memory=1024), solver.Engine()
    records: dict[tuple[int, int], bytes] = {}
    seen = set()

    def visit(position: solver.Position) -> None:
        key = position._state.book_form()[:2]
        if position.outcome or key in seen:
            return
        seen.add(key)
        fresh.clear()
        if fresh.play(position, nodes=quick_nodes, book=False).nodes < quick_nodes:
            return
        win = engine.solve(position, time=math.inf, book=False)
        assert win.value == "win" and win.best_move is not None
        after = position.play(win.best_move)
        records.update([record(win), record(engine.solve(after, time=math.inf, book=False))])
        for defence in after.legal_moves:
            visit(after.play(defence))

    visit(root)
    return b"".join(records[key] for key in sorted(records))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.books", description=__doc__)
    parser.add_argument("--folder", default=_shipped.FOLDER)
    folder = parser.parse_args().folder
    for game, quick_nodes in QUICK_NODES.items():
        book = make_book(solver.Position(game), quick_nodes)
        with replacing(os.path.join(folder, f"{game}.book")) as file:
            file.write(_shipped.pack(_shipped.BOOK_MAGIC, book))
        print(f"{game}: {len(book):,} bytes")


if __name__ == "__main__":
    main()
