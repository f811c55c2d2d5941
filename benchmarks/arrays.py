"""solve_many on classic boards, beside the NumPy look-up that one would write by hand.

    python benchmarks/arrays.py [--boards N] [--repeats N]

Exits with status 1 if an answer is wrong, or if int8 misses its target.
"""

import argparse
import itertools
import sys
import timeit

import numpy as np

import solver

TARGET = 3.0
VALUES = {"win": 1, "draw": 0, "loss": -1}


def reachable_boards():
    """Every board of a game that X starts, with 2 for O, and its value from Table."""
    table = solver.Table.compute()
    for cells in itertools.product((0, 1, 2), repeat=9):
        lead = cells.count(1) - cells.count(2)
        if lead in (0, 1):
            try:
                position = solver.Position(cells)
            except solver.PositionError:
                continue
            if position.to_move == "XO"[lead]:
                yield cells, VALUES[table[position].value]


def compare(boards, table, repeats):
    """The best seconds of solve_many, and of NumPy with each type for the powers."""
    powers = [3 ** np.arange(9, dtype=dtype) for dtype in (np.int16, np.int32, np.int64)]
    if not np.array_equal(solver.solve_many(boards).value, table[boards @ powers[0]]):
        sys.exit("solve_many and the table disagree")

    def best(call):
        return min(timeit.repeat(call, number=1, repeat=repeats))

    theirs = {p.dtype.name: best(lambda p=p: table[boards @ p]) for p in powers}
    return best(lambda: solver.solve_many(boards)), theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--boards", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=15)
    args = parser.parse_args()

    cells, values = map(np.array, zip(*reachable_boards(), strict=True))
    table = np.full(3**9, solver.UNKNOWN, np.int8)
    table[cells @ 3 ** np.arange(9)] = values
    boards = np.random.default_rng(1).choice(cells, args.boards)

    print(f"{args.boards:,} boards drawn from {len(cells):,}, best of {args.repeats}")
    ratios = {}
    for dtype in ("int8", "int64"):
        ours, theirs = compare(boards.astype(dtype), table, args.repeats)
        print(f"{dtype} boards: solve_many {ours * 1e3:.2f} ms")
        for powers, seconds in theirs.items():
            print(f"  NumPy with {powers} powers: {seconds * 1e3:.2f} ms, {seconds / ours:.1f}x")
        ratios[dtype] = theirs["int64"] / ours  # what 3 ** np.arange(9) gives
    print(f"int8 against NumPy as usually written: {ratios['int8']:.1f}x (target {TARGET}x)")
    return ratios["int8"] < TARGET


if __name__ == "__main__":
    sys.exit(main())
