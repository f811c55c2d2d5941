"""Time `ttt-solve review --json` on 1,000 games of classic, which must take under two seconds."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

COMMAND = [sys.executable, "-m", "solver"]
GAMES, TARGET_SECONDS = 1000, 2.0


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "games.txt"))
        match = f"match random random --game classic --games {GAMES} --seed 1 --record".split()
        subprocess.check_output([*COMMAND, *match, path])
        start = perf_counter()
        lines = subprocess.check_output([*COMMAND, "review", path, "--json"]).splitlines()
        seconds = perf_counter() - start
    print(f"{len(lines):,} games in {seconds:.2f} s, with the start of the process")
    return len(lines) != GAMES or seconds >= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
