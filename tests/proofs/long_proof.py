"""A proof of many small subproblems, which tests can stop in the middle."""

import subprocess
import sys
from contextlib import contextmanager

POSITION = (
    "ultimate:OXOOXX.../..X..X..X/...XX.OX./XO.XXXO../OXOOOX.O./OOO.XX.O./...OOOXX./X...XOXOX/"
    ".O.....O.:O:-"
)
VALUE = "draw"
BUDGET = 150
OPTIONS = {"budget": BUDGET, "memory": 4}
FLAGS = ["--budget", str(BUDGET), "--memory", "4"]


@contextmanager
def command(*arguments):
    """`ttt-solve prove`, running as the leader of its own process group as it would in a shell."""
    with subprocess.Popen(
        [sys.executable, "-m", "solver", "prove", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
