"""`ttt-solve puzzles`: make a set of puzzles, to read, for a program, or to print."""

import random
import warnings

import solver
from solver.cli import json_lines, options, worksheet

EXAMPLES = """examples:
  ttt-solve puzzles classic --win-in 2 --count 6
  ttt-solve puzzles qubic --win-in 3 --seed 1 --html worksheet.html
  ttt-solve puzzles ultimate --win-in 3 --json"""


def run(argv: list[str]) -> int:
    parser = options.Parser("puzzles", "Make puzzles that have one winning move.", EXAMPLES)
    add = parser.add_argument
    add("game", type=options.game_name, metavar="GAME", help="such as classic, qubic or 5x5k4")
    add("--win-in", type=int, default=2, metavar="N", help="the winner's own moves (default: 2)")
    add("--count", type=int, default=12, metavar="C", help="how many puzzles (default: 12)")
    add("--seed", type=options.count, metavar="S", help="the same seed gives the same set")
    add("--json", action="store_true", help="print one JSON object a puzzle")
    add("--html", metavar="FILE", help="write a worksheet to print, with the key on its own page")
    args = parser.parse_args(argv)
    if min(args.win_in, args.count) < 1:
        parser.error("--win-in and --count must be 1 or more")
    sheet = None if args.html is None else solver.OutputFile(args.html, "html")
    seed = random.randrange(100_000) if args.seed is None else args.seed
    found: list[solver.Puzzle] = []

    def take(puzzle: solver.Puzzle) -> None:
        found.append(puzzle)
        if args.json:
            json_lines.show(puzzle.to_dict())
        elif not sheet:
            print(_in_words(len(found), puzzle), flush=True)

    try:
        with warnings.catch_warnings(record=True, action="always") as shortfall:
            solver.puzzles(
                args.game, win_in=args.win_in, count=args.count, seed=seed, progress=take
            )
    finally:  # Ctrl-C keeps what was found
        if sheet and found:
            sheet.write(worksheet.page(found, seed))
    for warning in shortfall:
        options.report(str(warning.message))
    return 0 if found else options.FAILED


def _in_words(number: int, puzzle: solver.Puzzle) -> str:
    position = puzzle.position
    lines = [
        f"Puzzle {number}: {position.to_move} to move and win in {puzzle.win_in}.",
        str(position),
        "",
        solver.draw(position, color=options.wants_color()),
        "",
        f"Solution: {position.write_moves(puzzle.solution, mark_forced=True)}",
        f"Why: {solver.explain(position, puzzle.solution[0])}",
    ]
    return ("\n" if number > 1 else "") + "\n".join(lines)
