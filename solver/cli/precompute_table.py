"""`ttt-solve precompute-table FILE`: write the whole 3x3 table."""

from __future__ import annotations

import sys

import solver
from solver.cli import options


def run(argv: list[str]) -> int:
    parser = options.Parser(
        "precompute-table",
        "Solve every 3x3 position, with either player starting, and write the answers to a file.",
        "example:\n  ttt-solve precompute-table table.json",
    )
    parser.add_argument("file", metavar="FILE", help="the file to write")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=solver.Table.FORMATS,
        help="default: by FILE's suffix (.h is c), or bin",
    )
    args = parser.parse_args(argv)
    table = solver.Table.compute()
    table.save(args.file, args.format)
    print(f"Wrote {len(table):,} positions to {args.file}", file=sys.stderr)
    return 0
