"""How `ttt-solve batch` scales: time and peak memory for N classic rows, and for ten times N.

    python benchmarks/batch.py [--rows N]

Exits with status 1 if an answer is wrong, or if time or memory grows faster than it should.
"""

import argparse
import csv
import itertools
import json
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import solver

MOST_TIME, MOST_MEMORY = 12.0, 1.1  # as multiples, for ten times the rows
VALUES = {"win": 1, "draw": 0, "loss": -1}


def measure(source, out):
    """Seconds and peak MiB of the command."""
    started = time.perf_counter()
    arguments = [sys.executable, "-m", "solver", "batch", str(source), str(out)]
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, arguments, os.environ), 0)
    if status:
        sys.exit("batch failed")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return time.perf_counter() - started, usage.ru_maxrss / unit


def values_in(path):
    if path.suffix == ".npz":
        yield from np.load(path)["value"]
        return
    with path.open(newline="") as file:
        rows = csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file)
        yield from (VALUES[row["value"]] for row in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=50_000)
    rows = parser.parse_args().rows
    # A child's peak starts from its parent's size, so nothing large is held here.
    known = [(str(p), VALUES[entry.value]) for p, entry in solver.Table.compute().items()]

    def cases(count):
        return itertools.islice(itertools.cycle(known), count)

    missed = False
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.csv")
        for suffix in (".csv", ".jsonl", ".npz"):
            out, runs = Path(folder, f"out{suffix}"), []
            for count in (rows, 10 * rows):
                with source.open("w") as file:
                    file.write("id,position\n")
                    file.writelines(f"{n},{text}\n" for n, (text, _) in enumerate(cases(count)))
                seconds, memory = measure(source, out)
                pairs = zip(values_in(out), cases(count), strict=True)
                if any(found != value for found, (_, value) in pairs):
                    sys.exit("batch and the table disagree")
                print(f"{suffix:6} {count:9,} rows {seconds:7.2f} s {memory:6.1f} MiB")
                runs.append((seconds, memory))
            slower, larger = np.divide(runs[1], runs[0])
            print(
                f"{suffix:6} ten times the rows: {slower:.1f}x the time, {larger:.2f}x the memory"
            )
            missed |= slower > MOST_TIME or (larger > MOST_MEMORY and suffix != ".npz")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
