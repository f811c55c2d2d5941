"""`ttt-solve perft POSITION DEPTH`: count move sequences."""

from __future__ import annotations

import solver
from solver.cli import options


def run(argv: list[str]) -> int:
    parser = options.Parser(
        "perft",
        "Count the move sequences of exactly DEPTH plies, to check a move generator against.",
        "example:\n  ttt-solve perft ultimate 6",
    )
    parser.add_argument("position", metavar="POSITION", help="a board or a game's name")
    parser.add_argument("depth", metavar="DEPTH", type=options.count, help="the number of plies")
    options.add_reading_flags(parser)
    args = parser.parse_args(argv)
    print(solver.perft(options.read_position(args.position, args), args.depth))
    return 0
