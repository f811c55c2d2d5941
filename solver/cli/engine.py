"""`ttt-solve engine`: play through another program, by UGI, CodinGame's or Gomocup's protocol."""

import sys
from time import monotonic, process_time

from solver.cli.options import Parser, game_name, read_utf_8
from solver.protocols import codingame, gomocup, ugi
from solver.protocols.serving import read_lines, warm_engine

EXAMPLES = """examples:
  ttt-solve engine --game qubic
  ttt-solve engine --game ultimate-count --protocol codingame
  ttt-solve engine --protocol gomocup"""


def run(argv: list[str]) -> int:
    launched = monotonic() - process_time()  # start-up is all computing
    parser = Parser("engine", "Speak an engine protocol on standard input and output.", EXAMPLES)
    add = parser.add_argument
    add("--game", type=game_name, metavar="G", help="the game to play; gomocup needs none")
    protocols = ("ugi", "codingame", "gomocup")
    add("--protocol", type=str.lower, choices=protocols, default="ugi", help="what to speak (ugi)")
    add("--threads", type=int, default=1, metavar="N", help="search threads (1)")
    add("--memory", type=int, default=256, metavar="MIB", help="the table's size (256)")
    args = parser.parse_args(argv)
    if args.game is None and args.protocol != "gomocup":
        parser.error("the following arguments are required: --game")

    read_utf_8()
    if args.protocol == "gomocup":
        game = args.game or game_name("gomoku")
        gomocup.Brain(game, args.memory, args.threads, read_lines(sys.stdin)).serve()
    elif args.protocol == "ugi":
        ugi.Session(args.game, args.memory, args.threads).serve(read_lines(sys.stdin))
    else:
        codingame.check_game(args.game)
        engine = warm_engine(args.game, args.memory, args.threads, book=True)
        codingame.serve(args.game, engine, read_lines(sys.stdin), launched)
    return 0
