"""`ttt-solve match`: measure one player or engine against another."""

import argparse
import json
import math
import random
import sys
from contextlib import ExitStack, closing
from itertools import chain, cycle, islice
from threading import Event

import solver
from solver.cli import status
from solver.cli.durations import finite_seconds
from solver.cli.options import Parser, game_name
from solver.protocols.contestants import OtherRules, Terms, contestant
from solver.protocols.openings import random_openings, read_openings
from solver.protocols.rating import SPRT_BOUND, Tally, elo
from solver.protocols.referee import Game, fixtures, play_games

DEFAULT_SECONDS = 0.1
MOST_JOBS = 256
EXAMPLES = f"""players: {solver.PLAYERS_IN_WORDS}

examples:
  ttt-solve match level4 level3 --game classic --games 1000 --seed 1
  ttt-solve match best 'ugi:./my-engine' --game ultimate --games 2000 --sprt
  ttt-solve match best 'codingame:python bot.py' --game ultimate-count --games 20"""


def run(argv: list[str]) -> int:
    args = _arguments(argv)
    terms = Terms(args.time, args.nodes, args.margin, Event())
    pairs = [
        (contestant(args.a, args.game, terms), contestant(args.b, args.game, terms))
        for _ in range(min(args.jobs, args.games))
    ]
    dice = random.Random(args.seed)
    openings = (
        random_openings(args.game, args.opening, dice)
        if args.openings is None
        else cycle(read_openings(args.openings, args.game))
    )
    records = None
    if args.record is not None:
        records = solver.OutputFile(args.record, "records", inputs=[args.openings])
    tally, forfeits = Tally(), {"a": 0, "b": 0}
    try:
        with ExitStack() as stack, status.line() as line:
            for side in chain(*pairs):
                stack.callback(side.close)
            games = play_games(pairs, islice(fixtures(openings, dice), args.games), terms.cancel)
            for game in stack.enter_context(closing(games)):
                tally.add(game.points, game.record)
                if records:
                    records.append(str(_record(game, args, tally.games)))
                if game.forfeit:
                    loser = "b" if game.points else "a"
                    forfeits[loser] += 1
                    who = f"game {tally.games}: {loser.upper()} forfeits"
                    line.write(f"{who}: it {game.forfeit}", file=sys.stderr)
                progress = f"game {tally.games} of {args.games}: score {tally.score:.3f}"
                line.set_description_str(progress)
                if args.sprt and tally.decision(args.elo0, args.elo1):
                    break
    except OtherRules:
        tally = Tally()  # the games so far were no fair ones
        raise
    finally:  # so Ctrl-C still reports the games that were finished
        if tally.games:
            print((_as_json if args.json else _as_text)(args, tally, forfeits))
    return 0


def _record(game: Game, args: argparse.Namespace, number: int) -> solver.Record:
    x, o = (args.a, args.b) if game.side_of_a == "X" else (args.b, args.a)
    tags = {"X": x, "O": o, "Round": str(number)}
    if game.forfeit:
        tags["Termination"] = f"forfeit: the loser {game.forfeit}"
    return solver.Record(game.record.start, game.record.moves, tags, game.record.result)


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = Parser("match", "Play A against B, and report A's score and Elo.", EXAMPLES)
    add = parser.add_argument
    add("a", metavar="A", help="a player's name, ugi:COMMAND or codingame:COMMAND")
    add("b", metavar="B", help="its opponent, in the same form")
    add("--game", required=True, type=game_name, metavar="G", help="the game to play")
    add("--games", required=True, type=int, metavar="N", help="how many; with --sprt, the most")
    add(
        "--time",
        type=finite_seconds,
        metavar="S",
        help=f"seconds for each move ({DEFAULT_SECONDS})",
    )
    add("--nodes", type=int, metavar="N", help="nodes for each move, in place of a clock")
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

    for flag in ("games", "nodes"):
        if (count := getattr(args, flag)) is not None and not 1 <= count <= 10**15:
            parser.error(f"--{flag} must be from 1 to 10^15, not {count}")
    if not 1 <= args.jobs <= MOST_JOBS:
        parser.error(f"--jobs must be from 1 to {MOST_JOBS}, not {args.jobs}")
    if args.opening is not None and args.openings is not None:
        parser.error("give --opening or --openings, not both")
    if not -1000 <= args.elo0 < args.elo1 <= 1000:
        parser.error("--elo0 must be below --elo1, and both from -1000 to 1000")
    if args.time is None and args.nodes is None:
        args.time = DEFAULT_SECONDS
    if args.seed is None:
        args.seed = random.randrange(10**6)
    game = solver.game_named(args.game)
    longest = game.size // 3
    if any(side.lower().startswith("codingame:") for side in (args.a, args.b)):
        if args.opening or args.openings is not None:
            flag = "--opening" if args.opening else "--openings"
            parser.error(f"CodinGame's protocol starts from the empty board: drop {flag}")
        args.opening = 0
    elif args.opening is None:
        args.opening = game.opening_plies
    elif not 0 <= args.opening <= longest:
        parser.error(f"--opening must be from 0 to {longest} plies in {args.game}")
    return args


def _as_text(args: argparse.Namespace, tally: Tally, forfeits: dict[str, int]) -> str:
    low, high = tally.elo_interval()
    lines = [
        f"{args.a} against {args.b} in {args.game}, seed {args.seed}",
        f"Games {tally.games}: wins {tally.points[1]}, draws {tally.points[0.5]}, "
        f"losses {tally.points[0]}",
        f"Score {tally.score:.3f}, Elo {elo(tally.score):+.0f} "
        f"(95% interval {low:+.0f} to {high:+.0f})",
    ]
    if tally.repeats:
        lines.append(
            f"Distinct pairs of games: {tally.distinct_pairs} of {tally.pairs.total()}; "
            "repeats add no certainty"
        )
    if any(forfeits.values()):
        lines.append(f"Forfeits: {forfeits['a']} by A, {forfeits['b']} by B")
    if args.sprt:
        verdict = {
            "H1": f"H1 accepted, A leads by more than {args.elo0:g} Elo",
            "H0": f"H0 accepted, A leads by less than {args.elo1:g} Elo",
            None: "no decision yet",
        }[tally.decision(args.elo0, args.elo1)]
        ratio = tally.llr(args.elo0, args.elo1)
        lines.append(f"SPRT: {verdict} (LLR {ratio:.2f}, bound {SPRT_BOUND:.2f})")
    return "\n".join(lines)


def _as_json(args: argparse.Namespace, tally: Tally, forfeits: dict[str, int]) -> str:
    def finite(rating: float) -> float | None:
        return round(rating, 1) if math.isfinite(rating) else None

    sprt = {
        "elo0": args.elo0,
        "elo1": args.elo1,
        "llr": round(tally.llr(args.elo0, args.elo1), 3),
        "decision": tally.decision(args.elo0, args.elo1),
    }
    return json.dumps(
        {
            "a": args.a,
            "b": args.b,
            "game": args.game,
            "seed": args.seed,
            "games": tally.games,
            "wins": tally.points[1],
            "draws": tally.points[0.5],
            "losses": tally.points[0],
            "distinct_pairs": tally.distinct_pairs,
            "score": round(tally.score, 4),
            "elo": finite(elo(tally.score)),
            "elo_interval": [finite(bound) for bound in tally.elo_interval()],
            "forfeits": forfeits,
            "sprt": sprt if args.sprt else None,
        }
    )
