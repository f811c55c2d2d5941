"""`ttt-solve tree POSITION`: show what minimax or alpha-beta visits."""

from __future__ import annotations

import os

import solver
from solver.cli import options

EXAMPLES = """\
examples:
  ttt-solve tree XX./OO./XO.
  ttt-solve tree classic --depth 1 --algorithm minimax
  ttt-solve tree X../.O./... --depth 2 --svg tree.svg
  ttt-solve tree qubic --depth 1 --horizon 4 --dot - | dot -Tpdf > tree.pdf"""


def run(argv: list[str]) -> int:
    parser = options.Parser(
        "tree", "Show the positions that a textbook search visits, with its cut-offs.", EXAMPLES
    )
    add = parser.add_argument
    add("position", metavar="POSITION", help="a board or a game's name")
    options.add_reading_flags(parser)
    add(
        "--algorithm",
        type=str.lower,
        choices=("alphabeta", "minimax"),
        default="alphabeta",
        metavar="A",
        help="alphabeta (the default) or minimax",
    )
    add("--depth", type=options.count, metavar="D", help="show D plies, and count what is deeper")
    add("--horizon", type=options.count, metavar="H", help="search only H plies ahead")
    add("--time", type=options.seconds, default=10, metavar="S", help="seconds (default: 10)")
    add("--svg", metavar="FILE", help="write a picture in place of the text; - prints it")
    add("--dot", metavar="FILE", help="write Graphviz DOT in place of the text; - prints it")
    args = parser.parse_args(argv)
    paths = {kind: path for kind in ("svg", "dot") if (path := getattr(args, kind)) is not None}
    if len(set(map(os.path.realpath, paths.values()))) < len(paths):
        parser.error("--svg and --dot need a file each")
    files = {kind: solver.OutputFile(path, kind) for kind, path in paths.items() if path != "-"}

    position = options.read_position(args.position, args)
    tree = solver.tree(
        position, args.algorithm, depth=args.depth, horizon=args.horizon, time=args.time
    )
    if not paths:
        print(tree)
    for kind in paths:
        text = tree.to_svg() if kind == "svg" else tree.to_dot()
        if kind in files:
            files[kind].write(text)
        else:
            print(text, end="")
    return 0
