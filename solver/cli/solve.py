"""`ttt-solve POSITION...`: answer each position."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator

import solver
from solver import cli
from solver.cli import COMMANDS, answers, options

Search = Callable[[solver.Position, answers.Progress], solver.Result]

LONGEST_LINE = 64 * 1024

EXAMPLES = """\
examples:
  ttt-solve X...O....                    a 3x3 board, row by row
  ttt-solve X../.O./... --all            the value of every move
  ttt-solve X.O/.O./..X --why            the reason for the best move
  ttt-solve cube                         a game's name is its empty board
  ttt-solve ultimate --moves "5-5 5-1" --time 2
  ttt-solve --json - < positions.txt     one position a line, one answer a line

exit status: 0 answered, 1 failed, 2 bad input or usage, 130 interrupted"""


def parser() -> options.Parser:
    commands = "".join(f"  {name:18}{summary}\n" for name, summary in COMMANDS.items())
    parser = options.Parser(
        "",
        "Solve tic-tac-toe and its harder relatives: the value, best move and line.",
        f"commands (each has its own --help):\n{commands}\n{EXAMPLES}",
    )
    parser.usage = "ttt-solve [options] POSITION...\n       ttt-solve COMMAND ..."
    parser.add_argument(
        "positions",
        nargs="*",
        metavar="POSITION",
        help="a board or a game's name; - reads one a line from standard input",
    )
    parser.add_argument("--version", action="version", version=f"ttt-solve {solver.__version__}")
    parser.add_argument("--json", action="store_true", help="print one JSON object a position")
    parser.add_argument("--why", action="store_true", help="say what each move of the line does")
    parser.add_argument("--svg", metavar="FILE", help="also draw the answer as a picture")
    parser.add_argument(
        "--table", metavar="FILE", help="keep what the search learns in FILE, and go on from it"
    )
    options.add_reading_flags(parser)
    options.add_search_flags(parser)
    return parser


def run(argv: list[str]) -> int:
    command = parser()
    args = command.parse_intermixed_args(argv)
    if not args.positions:
        command.error("give a position, such as X...O....")
    if args.svg is not None:
        inputs = [args.table, "-" if "-" in args.positions else None]
        args.svg = solver.OutputFile(args.svg, "svg", inputs=inputs)
    keywords = vars(options.search_keywords(args))
    sizes = {"memory": keywords.pop("memory"), "threads": keywords.pop("threads")}
    if args.table is None:
        engine = solver.Engine(**sizes)

        def search(position: solver.Position, progress: answers.Progress) -> solver.Result:
            if args.nodes is None and args.depth is None:
                return engine.solve(position, progress=progress, **keywords)
            # An answer under such a limit must repeat, so it gets a table of its own.
            return solver.solve(position, progress=progress, **sizes, **keywords)

        return _answer_all(command, args, search)

    with cli.kept_table.KeptTable(args.table, **sizes) as table:
        return _answer_all(command, args, lambda *asked: table.solve(*asked, **keywords))


def _answer_all(command: options.Parser, args: Namespace, search: Search) -> int:
    several = len(args.positions) > 1 or args.positions == ["-"]
    status = 0
    answered = 0
    for number, (line, text) in enumerate(_inputs(args.positions, args.game)):
        if args.svg is not None and (number or len(args.positions) > 1):
            command.error("--svg draws one position, but several were given")
        place = f"{'line' if '-' in args.positions else 'position'} {line}: " if several else ""
        try:
            position = options.read_position(text, args)
        except (solver.PositionError, solver.MoveError) as error:
            status = options.BAD_INPUT
            options.report(place + options.worded(error))
            if several and args.json:
                refusal = {"input": text[:1000], "line": line, "error": options.worded(error)}
                cli.json_lines.show(refusal)
            continue

        progress = answers.Progress()
        try:
            result = search(position, progress)
        except KeyboardInterrupt:
            progress.erase()
            if progress.latest:
                _show(progress.latest, args, answered)
            raise
        progress.erase()
        _show(result, args, answered)
        answered += 1
    return status


def _inputs(arguments: list[str], game: str | None) -> Iterator[tuple[int, str]]:
    """Each position's text, with its place among the arguments or its line in standard input."""
    for number, argument in enumerate(arguments, 1):
        if argument == "-":
            yield from _standard_input(game)
        else:
            yield number, argument


def _standard_input(game: str | None) -> Iterator[tuple[int, str]]:
    with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream:
        number = 0
        while line := stream.readline(LONGEST_LINE + 1):
            number += 1
            text = line.removesuffix("\n")
            if text.strip() or len(text) > LONGEST_LINE or options.is_blank_board(text, game):
                yield number, text
            while line and not line.endswith("\n"):  # the rest of a line that was too long
                line = stream.readline(LONGEST_LINE)


def _with_reasons(result: solver.Result) -> dict[str, object]:
    answer = result.to_dict()
    for line in (answer, *answer.get("moves", ())):
        line["why"] = [reason.to_dict() for reason in result.position.explain(*line["pv_cells"])]
    return answer


def _show(result: solver.Result, args: Namespace, answered: int) -> None:
    if args.json:
        cli.json_lines.show(_with_reasons(result) if args.why else result.to_dict())
    else:
        text = answers.describe(
            result, color=options.wants_color(), why=args.why, notation=args.notation
        )
        print(f"\n{text}" if answered else text, flush=True)
    if args.svg is not None:
        args.svg.write(solver.svg(result))
