"""Time proofs with no book, on each number of threads, and stop on a wrong answer.

    python benchmarks/solving.py floors qubic --threads 1 2
    python benchmarks/solving.py positions.tsv --threads 2 --time 120 --confirm --each

A case is a position, or a TSV file with a `position` column and perhaps a `value` column.
"""

import argparse
import csv
import math
import sys
from pathlib import Path

import numpy as np

import solver

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
KNOWN = {"classic": "draw", "cube": "win", "floors": "win", "qubic": "win"}


def rows_of(case: str) -> list[tuple[solver.Position, str | None]]:
    if not case.endswith(".tsv"):
        return [(solver.Position(case), KNOWN.get(case))]
    with Path(case).open(newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(solver.Position(row["position"]), row.get("value") or None) for row in rows]


def mirrored(position: solver.Position) -> solver.Position:
    board = position.forced_board
    return solver.Position(
        np.flip(position.tolist(), axis=-1).tolist(),
        game=position.game,
        to_move=position.to_move,
        board=None if board is None else board + 2 - 2 * (board % 3),
    )


def expect(result: solver.Result, value: str | None) -> None:
    if value and result.proven and result.value != value:
        sys.exit(f"{result.position} is a {value}, but the answer was {result.value}")


def confirm(result: solver.Result, threads: int, args: argparse.Namespace) -> str:
    """Solve a mirrored copy and the position after the best move, each with a fresh table."""
    checks = [
        (mirrored(result.position), result.value),
        (result.position.play(result.best_move), OPPOSITE[result.value]),
    ]
    agreed = 0
    for position, value in checks:
        keywords = {"threads": threads, "memory": args.memory, "time": 3 * args.time}
        again = solver.solve(position, book=False, **keywords)
        expect(again, value)
        agreed += again.proven
    return f"{agreed} of 2 checks finished and agree"


def estimate(position: solver.Position, threads: int) -> str:
    """Give what `solver.cost` expects, from 16 probes."""
    cost = solver.cost(position, probes=16, threads=threads)
    return f"(estimate: {cost.likely_value}, {cost.nodes:.1e} nodes, {cost.contrary} contrary) "


def run(case: str, threads: int, args: argparse.Namespace) -> float:
    engine, results = solver.Engine(args.memory, threads), []
    for number, (position, value) in enumerate(rows_of(case), 1):
        result = engine.solve(position, time=args.time, book=False)
        expect(result, value)
        results.append(result)
        wants_checks = args.confirm and result.proven and result.best_move
        note = estimate(position, threads) if args.cost else ""
        note += confirm(result, threads, args) if wants_checks else ""
        if args.each or args.cost:
            figures = f"{result.seconds:8.2f} s {result.nodes:15,} nodes"
            print(f"  {number:4} {result.value or 'unproven':9}{figures}  {note}", flush=True)
    seconds, nodes = sum(r.seconds for r in results), sum(r.nodes for r in results)
    proven = f"{sum(r.proven for r in results)} of {len(results)} proven"
    print(f"{case}, threads {threads}: {proven} in {seconds:.3f} s, {nodes:,} nodes", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="+", metavar="CASE")
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    parser.add_argument("--time", type=float, default=math.inf, help="for each position")
    parser.add_argument("--memory", type=int, default=256)
    parser.add_argument("--confirm", action="store_true", help=confirm.__doc__)
    parser.add_argument("--cost", action="store_true", help=estimate.__doc__)
    parser.add_argument("--each", action="store_true", help="print a row for each position")
    args = parser.parse_args()
    for case in args.cases:
        times = [run(case, threads, args) for threads in args.threads]
        if len(times) > 1:
            print(f"  speed-up: {times[0] / times[-1]:.2f}×")


if __name__ == "__main__":
    main()
