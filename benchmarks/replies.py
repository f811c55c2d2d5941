"""The slowest reply at depth 5 in ultimate, over whole random games. Exits 1 past 10 ms.

python benchmarks/replies.py [--games 50]
"""

import argparse
import random
import statistics
import sys

import solver

TARGET_SECONDS = 0.01


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50, help="of each rule set")
    rng, times = random.Random(0), []
    for game in ("ultimate", "ultimate-count") * parser.parse_args().games:
        position = solver.Position(game)
        while not position.outcome:
            times.append(min(solver.solve(position, depth=5).seconds for _ in range(2)))
            position = position.play(rng.choice(position.legal_moves))
    median, slowest = 1000 * statistics.median(times), 1000 * max(times)
    print(f"{len(times):,} positions: median {median:.2f} ms, slowest {slowest:.2f} ms")
    return max(times) >= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
