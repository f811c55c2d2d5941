"""`ttt-solve engine`: play through another program, by UGI or CodinGame's protocol."""

import sys
from time import monotonic, process_time

from solver.cli.options import Parser, game_name, read_utf_8
from solver.protocols import codingame, ugi
from solver.protocols.serving import read_lines, warm_engine

EXAMPLES = """examples:
  ttt-solve engine --game qubic
  ttt-solve engine --game ultimate-count --protocol codingame"""


def run(argv: list[str]) -> int:
    launched = monotonic() - process_time()  # start-up is all computing
    parser = Parser("engine", "Speak an engine protocol on standard input and output.", EXAMPLES)
    add = parser.add_argument
    add("--game", required=True, type=game_name, metavar="G", help="the game to play")
    protocols = ("ugi", "codingame")
    add("--protocol", type=str.lower, choices=protocols, default="ugi", help="what to speak (ugi)")
    add("--threads", type=int, default=1, metavar="N", help="search threads (1)")
    add("--memory", type=int, default=256, metavar="MIB", help="the table's size (256)")
    args = parser.parse_args(argv)

    read_utf_8()
    if args.protocol == "ugi":
        ugi.Session(args.game, args.memory, args.threads).serve(read_lines(sys.stdin))
    else:
        codingame.check_game(args.game)
        engine = warm_engine(args.game, args.memory, args.threads, book=True)
        codingame.serve(args.game, engine, read_lines(sys.stdin), launched)
    return 0
