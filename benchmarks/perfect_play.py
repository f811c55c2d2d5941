"""`best` moves first in each 3D game against mixed opponents. Exits 1 on a missed target.

    python benchmarks/perfect_play.py [--games 500]

It must win every game, and a fresh search with the books must prove each of its moves. Both its
own move and that search must take under 0.1 s.
"""

import argparse
import random
import sys
import time

import solver

TARGET_SECONDS = 0.1
OPPONENTS = ("random", "level2", "level3", "level4", "best")
STRAY_CHANCE = 0.15


def play(game: str, seed: int) -> float:
    """The slowest move of the first player."""
    rng, slowest = random.Random(seed), 0.0
    best = solver.player("best", seed=seed)
    name = OPPONENTS[seed % len(OPPONENTS)]
    opponent = solver.player(name, seed=seed, nodes=100_000)
    position = solver.Position(game)
    while not position.outcome:
        start = time.perf_counter()
        move = best.choose(position)
        slowest = max(slowest, time.perf_counter() - start)
        before, position = solver.Engine().play(position), position.play(move)
        if before.value != "win" or solver.solve(position).value != "loss":
            sys.exit(f"{move} is not a proven win in {before.position}")
        slowest = max(slowest, before.seconds)
        if not position.outcome:
            strays = name == "best" and rng.random() < STRAY_CHANCE
            reply = rng.choice(position.legal_moves) if strays else opponent.choose(position)
            position = position.play(reply)
    if position.outcome != "X":
        sys.exit(f"{game}, seed {seed}: best did not win against {name}")
    return slowest


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    games, missed = parser.parse_args().games, False
    for game in ("cube", "floors", "qubic"):
        slowest = max(play(game, seed) for seed in range(games))
        print(f"{game}: won {games} of {games}, slowest move {1000 * slowest:.1f} ms", flush=True)
        missed |= slowest >= TARGET_SECONDS
    return missed


if __name__ == "__main__":
    sys.exit(main())
