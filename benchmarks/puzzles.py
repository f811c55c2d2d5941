"""Time 12 puzzles with a win in 3, for each of five seeds. A set must take under five seconds."""

import sys
from time import process_time

import solver

COUNT, TARGET_SECONDS = 12, 5.0


def seconds_for(game: str, seed: int) -> float:
    start = process_time()
    found = solver.puzzles(game, win_in=3, count=COUNT, seed=seed)
    return process_time() - start if len(found) == COUNT else float("inf")


def main() -> int:
    slowest = 0.0
    for game in ("qubic", "floors", "ultimate"):
        times = [seconds_for(game, seed) for seed in range(1, 6)]
        print(f"{game}: {min(times):.3f} to {max(times):.3f} s of CPU")
        slowest = max(slowest, *times)
    return slowest >= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
