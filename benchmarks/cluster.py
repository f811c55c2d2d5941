"""`ttt-solve batch` with two workers against one, on ultimate positions with a node limit.

    python benchmarks/cluster.py [--seconds S]

Both times include starting the cluster. Exits with status 1 if the two runs answer differently,
or if the speed-up misses its target.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import solver

TARGET = 1.7
NODES, MEMORY = 200_000, 16


def openings(seed):
    rng = random.Random(seed)
    while True:
        position = solver.Position("ultimate")
        for _ in range(14):
            position = position.play(rng.choice(position.legal_moves))
        yield position


def rows_for(seconds):
    """As many positions as one process answers in that time, judged by the first twenty."""
    positions = openings(1)
    solver.solve(next(positions), nodes=NODES, memory=MEMORY)
    started = time.perf_counter()
    for _ in range(20):
        solver.solve(next(positions), nodes=NODES, memory=MEMORY)
    count = int(seconds / (time.perf_counter() - started) * 20) + 1
    return [next(positions) for _ in range(count)]


def measure(source, jobs):
    out = source.with_name(f"{jobs}.jsonl")
    command = [sys.executable, "-m", "solver", "batch", source, out]
    started = time.perf_counter()
    subprocess.run(
        [*command, f"--jobs={jobs}", f"--nodes={NODES}", f"--memory={MEMORY}"], check=True
    )
    seconds = time.perf_counter() - started
    print(f"--jobs {jobs}: {seconds:.1f} s")
    return seconds, [json.loads(line) | {"seconds": 0} for line in out.read_text().splitlines()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=90, help="work for one worker")
    rows = rows_for(parser.parse_args().seconds)
    print(f"{len(rows):,} rows of at most {NODES:,} nodes")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.txt")
        source.write_text("".join(f"{row}\n" for row in rows))
        (one, first), (two, second) = measure(source, 1), measure(source, 2)
    if first != second or len(first) != len(rows):
        sys.exit("the two runs answered differently")
    print(f"two workers are {one / two:.2f}x as fast as one (target {TARGET}x)")
    return one / two < TARGET


if __name__ == "__main__":
    sys.exit(main())
