"""`ttt-solve play`: a game in the terminal."""

import argparse
from collections import deque
from random import Random

import solver
from solver.cli import stopping
from solver.cli.durations import finite_seconds
from solver.cli.options import Parser, add_reading_flags, read_position, read_utf_8
from solver.cli.play.game import Game
from solver.cli.play.menus import HUMAN, choose_sides
from solver.cli.play.prompt import Quit

EXAMPLES = f"""players: {HUMAN}, {solver.PLAYERS_IN_WORDS}

examples:
  ttt-solve play
  ttt-solve play --game ultimate --x human --o level3
  ttt-solve play --from X...O.... --x best --o random --delay 0.2
  ttt-solve play --resume game.txt --record game.txt"""


def run(argv: list[str]) -> int:
    args = _arguments(argv)
    so_far = _game_so_far(args)
    records = None if args.record is None else solver.OutputFile(args.record, "records")
    read_utf_8()
    game = None
    try:
        names = _sides(args, so_far)
        seeds = Random(args.seed)
        computers = {
            side: solver.player(names[side], seed=seeds.getrandbits(64), time=args.time)
            for side in "XO"
            if names[side] != HUMAN
        }
        usual_delay = 1.0 if len(computers) == 2 else 0.0
        game = Game(so_far, computers, usual_delay if args.delay is None else args.delay)
        game.play()
    except Quit:
        print("Goodbye.")
    finally:
        with stopping.saving():
            if game and records:
                records.append(str(game.record))
    return 0


def _game_so_far(args: argparse.Namespace) -> solver.Record:
    if args.resume is None:
        source = args.start if args.start is not None else args.game or "classic"
        return solver.Record(read_position(source, args))
    # Only the last game matters, so a bad one before it is no obstacle.
    last: deque[solver.Record | solver.RecordError] = deque(maxlen=1)
    for record in solver.read_games(
        args.resume, game=args.game, notation=args.notation, on_error=last.append
    ):
        last.append(record)
    if not last:
        raise solver.RecordError(f"there is no game in {args.resume}")
    if isinstance(last[0], solver.RecordError):
        raise last[0]
    return last[0]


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
    add("--resume", metavar="FILE", help="go on from the last game of these records")
    add("--record", metavar="FILE", help="add the game to this file when it ends, or you leave")
    add(
        "--delay",
        type=finite_seconds,
        metavar="S",
        help="pause between moves (1 when nobody is human)",
    )
    add("--time", type=finite_seconds, metavar="S", help="the computer's time to think (1)")
    add("--seed", type=int, metavar="N", help="repeats the computer's choices")
    add_reading_flags(parser)
    args = parser.parse_args(argv)
    if args.resume is not None and (args.start is not None or args.moves):
        parser.error("--resume gives the position, so drop --from and --moves")
    return args


def _sides(args: argparse.Namespace, so_far: solver.Record) -> dict[str, str]:
    """Who plays X and O. A side that the flags leave out is the opposite kind to the other,
    unless the record names both."""
    start, x, o = so_far.end, so_far.tags.get("X"), so_far.tags.get("O")
    if x in (HUMAN, *solver.PLAYERS) and o in (HUMAN, *solver.PLAYERS):
        return {"X": args.x or x, "O": args.o or o}
    if not (args.x or args.o or start.outcome):
        return choose_sides(start)
    other = HUMAN
    if HUMAN in (args.x, args.o):
        other = solver.game_named(start.game).own_opponent or "best"
    return {"X": args.x or other, "O": args.o or other}
