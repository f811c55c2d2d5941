"""Tune the playing search's margins by self-play, and match the result against the present ones.

The method is Spall's SPSA: each step moves every margin up or down by lot, plays that set against
its opposite, and leans towards the winner. It prints lines for csrc/search/play/margins.pxi.
"""

from __future__ import annotations

import argparse
import math
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain

from tqdm import trange

from solver import _kernel, _shipped
from solver._matches.rating import Tally
from solver.cli.options import count
from tools.train import selfplay

Margins = dict[str, int]

# Margins move by their logarithms, so that one step size suits them all.
NUDGE = 0.25
RATE = 0.1
LARGEST = 255
PAIRS = 8  # of games, in each task
SOUND_SHARE = 0.8


def rounded(logs: dict[str, float]) -> Margins:
    return {name: max(1, min(round(math.exp(log)), LARGEST)) for name, log in logs.items()}


def tune(
    start: Margins, steps: int, score: Callable[[Margins, Margins, str], float], seed: int
) -> Margins:
    """`score` is the first set's share of the points against the second, in games of that seed."""
    rng = random.Random(seed)
    logs = {name: math.log(value) for name, value in start.items()}
    for step in trange(steps, disable=None):
        nudges = {name: rng.choice((-NUDGE, NUDGE)) for name in logs}
        ahead = rounded({name: logs[name] + nudges[name] for name in logs})
        behind = rounded({name: logs[name] - nudges[name] for name in logs})
        lead = 2 * score(ahead, behind, f"{seed} {step}") - 1
        rate = RATE * (1 - step / steps)  # falling, so that the last steps' luck counts for little
        for name, nudge in nudges.items():
            logs[name] = max(0, min(logs[name] + rate * lead * nudge, math.log(LARGEST)))
    return rounded(logs)


def game_points(rivals: tuple[Margins, Margins], nodes: int, seed: str) -> list[float]:
    weights = _shipped.content("ultimate.network")
    searchers = [selfplay.searcher_for(weights) for _ in rivals]
    for searcher, margins in zip(searchers, rivals, strict=True):
        _kernel.set_margins(searcher, margins)
    return selfplay.play_pairs(searchers, PAIRS, nodes, SOUND_SHARE, seed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tune", description=__doc__)
    parser.add_argument("--steps", type=count, default=2_000, help="of 16 games a job (2,000)")
    parser.add_argument("--nodes", type=count, default=5_000, help="for each move (5,000)")
    parser.add_argument("--jobs", type=count, default=2, help="processes (2)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not (arguments.steps and arguments.nodes and arguments.jobs):
        parser.error("--steps, --nodes and --jobs must be at least 1")
    present = _kernel.tuned_margins()
    with ProcessPoolExecutor(arguments.jobs) as pool:

        def match(first: Margins, second: Margins, seed: str, rounds: int = 1) -> Tally:
            seeds = [f"{seed} {task}" for task in range(rounds * arguments.jobs)]
            tasks = pool.map(partial(game_points, (first, second), arguments.nodes), seeds)
            tally = Tally()
            for points in chain.from_iterable(tasks):
                tally.add(points)
            return tally

        found = tune(present, arguments.steps, lambda *sides: match(*sides).score, arguments.seed)
        last = match(found, present, f"{arguments.seed} last", 1 + arguments.steps // 4)
    for name, value in found.items():
        print(f"    margins.{name} = {value}")
    print(
        f"These score {last.score:.3f} ± {last.margin:.3f} (95%) against the present "
        f"margins, in {last.games:,} fresh games."
    )


if __name__ == "__main__":
    main()
