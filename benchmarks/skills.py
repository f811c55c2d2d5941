"""Each skill against the one below: `python benchmarks/skills.py [--game G] [--games N]`.

Every search is limited by nodes, so the figures repeat on any machine.
"""

import argparse
import json
import subprocess
import sys
from itertools import pairwise

LADDER = ("level4", *(f"skill{number}" for number in range(1, 11)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="ultimate")
    parser.add_argument("--games", default="400")
    parser.add_argument("--nodes", default="20000")
    parser.add_argument("--jobs", default="1")
    flags = [f"--{name}={value}" for name, value in vars(parser.parse_args()).items()]
    scores = []
    for lower, higher in pairwise(LADDER):
        command = [sys.executable, "-m", "solver", "match", higher, lower, "--seed=1", "--json"]
        match = json.loads(subprocess.check_output([*command, *flags]))
        scores.append(match["score"])
        low, high = match["elo_interval"]
        print(f"{higher:8} {lower:7} score {scores[-1]:.3f}, Elo {low} to {high}", flush=True)
    return min(scores[1:]) <= 0.5  # skill 1 is meant to be about as strong as level 4


if __name__ == "__main__":
    sys.exit(main())
