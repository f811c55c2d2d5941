"""`ttt-solve bench`: a fixed set of searches, for speed and as a signature of the search."""

from __future__ import annotations

import json

import solver
from solver.cli import options

_ULTIMATE_MIDDLEGAME = (
    "O..O..X.O/X..O.X.X./X......../.X..X..X./X......OX/.O.....X./.O......./.O.OOO.X./..O......:X:9"
)
POSITIONS = (
    "classic",
    "cube",
    "floors",
    "qubic:................/...............O/..XO.O.......XX./OO......XXXO....:X",
    "ultimate",
    f"ultimate:{_ULTIMATE_MIDDLEGAME}",
    f"ultimate-count:{_ULTIMATE_MIDDLEGAME}",
)


def run(argv: list[str]) -> int:
    parser = options.Parser(
        "bench",
        "Time a fixed set of searches, without books.",
        "On one thread the total of nodes is the same on every run,\n"
        "so a change in it means that the search has changed.",
    )
    parser.add_argument(
        "--nodes",
        type=options.count,
        default=1_000_000,
        metavar="N",
        help="the limit of each search (default: 1000000)",
    )
    parser.add_argument(
        "--threads", type=options.count, default=1, metavar="N", help="search threads (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the totals as one JSON object")
    args = parser.parse_args(argv)

    nodes, seconds = 0, 0.0
    for position in POSITIONS:
        result = solver.solve(position, nodes=args.nodes, threads=args.threads, book=False)
        nodes += result.nodes
        seconds += result.seconds
        if not args.json:
            print(
                f"{result.position.game:16}{result.value or 'unproven':10}{result.best_move!s:4}"
                f"{result.nodes:12,} nodes{result.seconds:10.4f} s",
                flush=True,
            )

    speed = round(nodes / seconds) if seconds else 0
    if args.json:
        totals = {"nodes": nodes, "seconds": seconds, "nodes_per_second": speed}
        print(json.dumps({"cpu_path": solver.cpu_path(), **totals}))
    else:
        print(f"\nCPU path:     {solver.cpu_path()}")
        print(f"Total nodes:  {nodes}")
        print(f"Total time:   {seconds:.3f} s")
        print(f"Nodes/second: {speed}")
    return 0
