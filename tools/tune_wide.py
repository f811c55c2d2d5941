"""Tune the numbers that steer proofs on wide boards, by the nodes that openings of Gomoku take.

The method is Spall's SPSA: each step moves every number up or down by lot, proves one position with
that set and with its opposite, and leans towards the quicker. It prints lines for
csrc/games/wide/tuning.pxi.
"""

from __future__ import annotations

import argparse
import math
import random
from contextlib import suppress

from tqdm import trange

import solver
from solver import _kernel
from solver.cli.options import count

NUDGE = 0.25  # of a number's logarithm
RATE = 0.04
# These are logarithms already, so they move by a smaller share.
SMALL_NUDGES = dict.fromkeys(
    ("attack_cost", "least_attack_cost", "defence_cost", "escape_cost", "defence_escape_cost"), 0.07
) | {"patience": 0.1}
LEAST = {"patience": 18}  # the rest are at least 1
FRESH_SHARE = 0.25
MOST_LEAD = 1.5  # one lucky proof must not carry the numbers far


def random_opening(rng: random.Random) -> solver.Position:
    """Four plies near the middle. X, who is to move, wins most of them."""
    while True:
        position = solver.Position("gomoku").play("H8")
        with suppress(solver.MoveError):
            for reach in (rng.choice((2, 4)), 2, rng.choice((2, 4))):
                position = position.play(tuple(7 + rng.randint(-reach, reach) for _ in range(2)))
            return position


def nodes_to_win(position: solver.Position, numbers: dict[str, int], most: int) -> int:
    """Twice `most` if no win is proven within them."""
    _kernel.set_wide_tuning(numbers)
    searcher = solver.Engine(64)._searcher
    wins, *_ = searcher.decide(position._state, True, (math.inf, most, -1))
    return searcher.nodes if wins else 2 * most


def tune(start: dict[str, int], steps: int, most: int, seed: int) -> dict[str, int]:
    """It keeps a pool of the openings that are neither trivial nor out of reach."""
    rng, values = random.Random(seed), {name: float(value) for name, value in start.items()}
    pool: list[solver.Position] = []

    def moved(nudges: dict[str, float], factor: float) -> dict[str, float]:
        return {
            name: max(value * math.exp(factor * nudges[name]), LEAST.get(name, 1))
            for name, value in values.items()
        }

    def by_lot(numbers: dict[str, float]) -> dict[str, int]:
        return {name: int(value + rng.random()) for name, value in numbers.items()}

    for step in trange(steps, disable=None):
        if not pool or rng.random() < FRESH_SHARE:
            position = random_opening(rng)
            if most // 30 < nodes_to_win(position, by_lot(values), most) <= most:
                pool.append(position)
            continue
        position = pool.pop(rng.randrange(len(pool)))
        nudges = {name: rng.choice((-1, 1)) * SMALL_NUDGES.get(name, NUDGE) for name in values}
        ahead, behind = (nodes_to_win(position, by_lot(moved(nudges, f)), most) for f in (1, -1))
        if min(ahead, behind) <= most and max(ahead, behind) > most // 30:
            pool.append(position)
        lead = max(-MOST_LEAD, min(math.log(behind / ahead), MOST_LEAD))
        values = moved(nudges, RATE * (1 - step / steps) * lead)
    return {name: round(value) for name, value in values.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tune_wide", description=__doc__)
    parser.add_argument("--steps", type=count, default=4_000, help="of one position each (4,000)")
    parser.add_argument("--nodes", type=count, default=1_000_000, help="for a proof (1,000,000)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    found = tune(_kernel.wide_tuning(), arguments.steps, arguments.nodes, arguments.seed)
    for name, value in found.items():
        print(f"    TUNED.{name} = {value}")


if __name__ == "__main__":
    main()
