"""`ttt-solve review`: find where each game of a file went wrong."""

import io
import sys
from collections.abc import Iterable
from itertools import islice

import solver
from solver.cli import json_lines, options

EXAMPLES = """examples:
  ttt-solve review games.txt
  echo "B2 A2 A1 C1 C3" | ttt-solve review -
  echo "4 4 3 3 0 0" | ttt-solve review - --game ultimate-count --notation codingame
  ttt-solve review game.txt --time 10 --svg game.svg"""


def run(argv: list[str]) -> int:
    parser = options.Parser("review", "Find the blunders in game records.", EXAMPLES)
    add = parser.add_argument
    add("file", metavar="FILE", help="game records; - reads standard input")
    add("--game", type=options.game_name, metavar="G", help="for records that name none (classic)")
    notation = f"{options.NOTATION_HELP}. Under codingame the review is written so too"
    add("--notation", type=str.lower, choices=solver.NOTATIONS, help=notation)
    add("--json", action="store_true", help="print one JSON object a game")
    add("--svg", metavar="FILE", help="also draw the one game's review as a graph")
    options.add_limit_flags(parser, "for each game (default: none, but 100000 nodes a position)")
    args = parser.parse_args(argv)
    picture = None if args.svg is None else solver.OutputFile(args.svg, "svg", inputs=[args.file])
    engine, status, count = solver.Engine(args.memory, args.threads), 0, 0

    def refuse(error: solver.RecordError) -> None:
        nonlocal status
        status = options.BAD_INPUT
        options.report(options.worded(error))
        if args.json:
            json_lines.show({"error": options.worded(error)})

    if isinstance(sys.stdin, io.TextIOWrapper):  # to be read as a file is
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
    source = sys.stdin if args.file == "-" else args.file
    records: Iterable[solver.Record] = solver.read_games(
        source, game=args.game, notation=args.notation, on_error=refuse
    )
    if picture and len(records := list(islice(records, 2))) > 1:
        parser.error("--svg draws one game, but the file has several")
    for count, record in enumerate(records, 1):
        engine.clear()  # so that a game's review does not depend on those before it
        review = engine.review(
            record,
            time=args.time,
            nodes=args.nodes,
            depth=args.depth,
            book=not args.no_book,
            notation=args.notation,
        )
        if args.json:
            json_lines.show(review.to_dict())
        else:
            print(f"Game {count}: {review}", flush=True)
        if picture:
            picture.write(solver.svg(review))
    if not (count or status):
        raise solver.RecordError("there is no game to review")
    return status
