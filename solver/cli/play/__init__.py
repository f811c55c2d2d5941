"""`ttt-solve play`: a game in the terminal."""

import argparse
from random import Random

import solver
from solver.cli.durations import finite_seconds
from solver.cli.options import Parser, add_reading_flags, read_position, read_utf_8
from solver.cli.play.game import Game
from solver.cli.play.menus import HUMAN, choose_sides
from solver.cli.play.prompt import Quit

EXAMPLES = f"""players: {HUMAN}, {", ".join(solver.PLAYERS)}

examples:
  ttt-solve play
  ttt-solve play --game ultimate --x human --o level3
  ttt-solve play --from X...O.... --x best --o random --delay 0.2"""


def run(argv: list[str]) -> int:
    args = _arguments(argv)
    source = args.start if args.start is not None else args.game or "classic"
    start = read_position(source, args)
    read_utf_8()
    try:
        names = _sides(args, start)
        seeds = Random(args.seed)
        computers = {
            side: solver.player(names[side], seed=seeds.getrandbits(64), time=args.time)
            for side in "XO"
            if names[side] != HUMAN
        }
        usual_delay = 1.0 if len(computers) == 2 else 0.0
        Game(start, computers, usual_delay if args.delay is None else args.delay).play()
    except Quit:
        print("Goodbye.")
    return 0


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = Parser("play", "Play in the terminal. Menus ask what the flags leave open.", EXAMPLES)
    add = parser.add_argument
    for side in "xo":
        who = f"who plays {side.upper()}; skips the menus"
        add(
            f"--{side}",
            type=str.lower,
            choices=(HUMAN, *solver.PLAYERS),
            metavar="PLAYER",
            help=who,
        )
    add("--from", dest="start", metavar="POSITION", help="start here, not on the empty board")
    add(
        "--delay",
        type=finite_seconds,
        metavar="S",
        help="pause between moves (1 when nobody is human)",
    )
    add("--time", type=finite_seconds, metavar="S", help="the computer's time to think (1)")
    add("--seed", type=int, metavar="N", help="repeats the computer's choices")
    add_reading_flags(parser)
    return parser.parse_args(argv)


def _sides(args: argparse.Namespace, start: solver.Position) -> dict[str, str]:
    """Who plays X and O. A side that the flags leave out is the opposite kind to the other."""
    if not (args.x or args.o or start.outcome):
        return choose_sides(start)
    other = (start._game.own_opponent or "best") if HUMAN in (args.x, args.o) else HUMAN
    return {"X": args.x or other, "O": args.o or other}
