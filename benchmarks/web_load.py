"""Loads `ttt-solve serve` with clients that mix classic and ultimate. Exits 1 on a missed target.

    python benchmarks/web_load.py [--clients 50] [--seconds 30]

The clients join during the first second. Each tosses a coin between the two games, sends its next
request as soon as it has an answer, and obeys `Retry-After`.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple

import solver

ULTIMATE_SECONDS = 0.2
TABLE_MIB = 16  # small enough to fill in the first half, so that later growth is a leak
TARGET_P99_MS = 50
TARGET_GROWTH_MIB = 5


class Question(NamedTuple):
    game: str
    route: str
    body: bytes
    expected: dict  # keys that the answer must have, with their values


class Sample(NamedTuple):
    game: str
    status: str
    seconds: float


def questions(game: str, plies: range, choices: random.Random) -> list[Question]:
    made = []
    for _ in range(100):
        position = solver.Position(game)
        for _ in range(choices.choice(plies)):
            position = position.play(choices.choice(position.legal_moves))
        same = {"position": str(position)}
        solved = same | {"value": solver.solve(position).value} if game == "classic" else same
        for route, fields, expected in [
            ("position", {}, same),
            ("solve", {"time": ULTIMATE_SECONDS, "all": True}, solved),
            ("move", {"time": ULTIMATE_SECONDS}, {}),
        ]:
            made.append(Question(game, route, json.dumps(same | fields).encode(), expected))
    return made


def client(
    address: str, seed: int, deadline: float, classic: list[Question], ultimate: list[Question]
) -> list[Sample]:
    choices, samples = random.Random(seed), []
    time.sleep(choices.random())
    with closing(HTTPConnection(address, timeout=30)) as connection:
        while time.monotonic() < deadline:
            asked = choices.choice(choices.choice([classic, ultimate]))
            began = time.perf_counter()
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/api/{asked.route}", asked.body, headers)
            response = connection.getresponse()
            answer = json.load(response)
            seconds = time.perf_counter() - began
            wait = response.headers["Retry-After"]
            if response.status == 200 and asked.expected.items() <= answer.items():
                status = "answered"
            elif response.status == 503 and wait and asked.game != "classic":
                status = "refused"
                time.sleep(int(wait))
            else:
                status = "error"
            samples.append(Sample(asked.game, status, seconds))
    return samples


def resident_mib(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def load(clients: int, seconds: float) -> tuple[list[Sample], list[float]]:
    """The samples, and the server's memory after each sixth of the run."""
    choices = random.Random(0)
    pools = questions("classic", range(5), choices), questions("ultimate", range(4, 17), choices)
    command = [sys.executable, "-m", "solver", "serve", "--port=0", f"--memory={TABLE_MIB}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://(\S+)/", server.stdout.readline())[1]
            deadline = time.monotonic() + seconds
            with ThreadPoolExecutor(clients) as threads:
                runs = [
                    threads.submit(client, address, n, deadline, *pools) for n in range(clients)
                ]
                memory = []
                for _ in range(6):
                    time.sleep(seconds / 6)
                    memory.append(resident_mib(server.pid))
            return [sample for run in runs for sample in run.result()], memory
        finally:
            server.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30)
    args = parser.parse_args()
    samples, memory = load(args.clients, args.seconds)

    print(f"{args.clients} clients for {args.seconds:g} s")
    for (game, status), count in sorted(Counter(sample[:2] for sample in samples).items()):
        print(f"  {game:9}{status:9}{count:7}")
    classic = [1000 * sample.seconds for sample in samples if sample.game == "classic"]
    percentiles = statistics.quantiles(classic, n=100, method="inclusive")
    print(f"classic: median {percentiles[49]:.1f} ms, slowest {max(classic):.1f} ms")
    print("memory, MiB:", *(f"{mib:.1f}" for mib in memory))

    errors = sum(sample.status == "error" for sample in samples)
    checks = [
        ("errors", errors, 1),
        ("classic's 99th percentile, ms", percentiles[98], TARGET_P99_MS),
        ("growth of memory in the second half, MiB", memory[5] - memory[2], TARGET_GROWTH_MIB),
    ]
    for name, figure, bound in checks:
        print(f"{name}: {figure:.3g} (under {bound}: {'met' if figure < bound else 'MISSED'})")
    return 0 if all(figure < bound for _, figure, bound in checks) else 1


if __name__ == "__main__":
    sys.exit(main())
