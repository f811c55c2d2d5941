"""`ttt-solve match`: measure one player or engine against another."""

import argparse
import json
import sys
from textwrap import indent
from typing import Any

import solver
from solver.cli import status
from solver.cli.durations import finite_seconds
from solver.cli.options import Parser, game_name

EXAMPLES = f"""players: {solver.PLAYERS_IN_WORDS}

examples:
  ttt-solve match level4 level3 --game classic --games 1000 --seed 1
  ttt-solve match best skill7 --game qubic --games 100 --nodes-a 1000 --time-b 0.05
  ttt-solve match best 'ugi:./my-engine' --game ultimate --games 2000 --sprt
  ttt-solve match best 'codingame:python bot.py' --game ultimate-count --games 20
  ttt-solve match best 'gomocup:./pbrain-mine' --game gomoku --games 20"""


def run(argv: list[str]) -> int:
    args = _arguments(argv)
    records = None
    if args.record is not None:
        records = solver.OutputFile(args.record, "records", inputs=[args.openings])
    so_far: solver.Match | None = None
    last_shown = ""

    def on_game(game: solver.MatchGame) -> None:
        nonlocal so_far, last_shown
        if records:
            records.append(str(game.record))
        so_far = game.so_far  # only now, so that Ctrl-C reports no game that the file lacks
        if game.forfeit:
            line.write(game.forfeit, file=sys.stderr)
        if game.stderr not in ("", last_shown):  # a bot that always dies in one way says it once
            line.write(indent(last_shown := game.stderr, "    "), file=sys.stderr)
        line.set_description_str(f"game {so_far.games} of {args.games}: score {so_far.score:.3f}")

    try:
        with status.line() as line:
            solver.match(
                args.a,
                args.b,
                args.game,
                args.games,
                time=_for_each_side(args, "time"),
                nodes=_for_each_side(args, "nodes"),
                margin=args.margin,
                opening=args.opening,
                openings=args.openings,
                jobs=args.jobs,
                seed=args.seed,
                sprt=(args.elo0, args.elo1) if args.sprt else None,
                on_game=on_game,
            )
    except solver.InputError:
        so_far = None  # an engine plays by other rules, so the games were no fair ones
        raise
    finally:  # so Ctrl-C still reports the games that were finished
        if so_far:
            print(json.dumps(so_far.to_dict()) if args.json else so_far)
    return 0


def _for_each_side(args: argparse.Namespace, flag: str) -> tuple[Any, Any]:
    shared, a, b = (getattr(args, f"{flag}{suffix}") for suffix in ("", "_a", "_b"))
    return shared if a is None else a, shared if b is None else b


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = Parser("match", "Play A against B, and report A's score and Elo.", EXAMPLES)
    add = parser.add_argument
    add("a", metavar="A", help="a player's name, or ugi:, codingame: or gomocup: and a command")
    add("b", metavar="B", help="its opponent, in the same form")
    add("--game", required=True, type=game_name, metavar="G", help="the game to play")
    add("--games", required=True, type=int, metavar="N", help="how many; with --sprt, the most")
    add("--time", type=finite_seconds, metavar="S", help="seconds for each move (0.1)")
    add("--nodes", type=int, metavar="N", help="nodes for each move, in place of a clock")
    for side in "ab":
        add(f"--time-{side}", type=finite_seconds, metavar="S", help=f"{side.upper()}'s own --time")
        add(f"--nodes-{side}", type=int, metavar="N", help=f"{side.upper()}'s own --nodes")
    add("--margin", type=finite_seconds, default=0.5, metavar="S", help="lateness to forgive (0.5)")
    add("--opening", type=int, metavar="PLIES", help="random moves that start each pair of games")
    add("--openings", metavar="FILE", help="start each pair from the next of these instead")
    add("--record", metavar="FILE", help="add each game's record to this file")
    add("--jobs", type=int, default=1, metavar="N", help="games to play at once (1)")
    add("--seed", type=int, metavar="N", help="repeats the openings and the players' choices")
    add("--sprt", action="store_true", help="stop as soon as --elo0 or --elo1 is accepted")
    add("--elo0", type=float, default=0.0, metavar="ELO", help="A's lead under H0 (0)")
    add("--elo1", type=float, default=10.0, metavar="ELO", help="A's lead under H1 (10)")
    add("--json", action="store_true", help="print the result as one JSON object")
    args = parser.parse_args(argv)

    for side, *own in [(args.a, args.time_a, args.nodes_a), (args.b, args.time_b, args.nodes_b)]:
        if side.lower().startswith("codingame:") and own != [None, None]:
            parser.error("a CodinGame bot cannot be told a limit; --margin lets it be late")
    return args
