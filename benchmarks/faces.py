"""The same searches from Python, C and Node, which must give the same values and node counts.

    make library js && python benchmarks/faces.py CASE...

A case is as in solving.py. The C program and the npm package are installed in a scratch folder.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from solving import rows_of

import solver

ROOT = Path(__file__).parents[1]
NODES = 10**12
NO_BOOK = 4  # as in ttt.h
VALUES = {1: "win", 0: "draw", -1: "loss"}


def install(folder: str) -> None:
    library, tests = ROOT / "build/library", ROOT / "tests/outside"
    shutil.copy(tests / "answer.mjs", folder)
    Path(folder, "package.json").write_text("{}")
    for command in (
        ["cc", "-O2", f"-I{library}", tests / "answer.c", library / "libttt.a", "-lm", "-pthread"],
        ["npm", "install", "--offline", "--silent", "--install-links", ROOT / "build/js"],
    ):
        subprocess.run(command, cwd=folder, check=True)


def ask(folder: str, command: list[str], questions: list[str]) -> list[dict]:
    lines = subprocess.check_output(command, cwd=folder, input="\n".join(questions), text=True)
    return [json.loads(line) for line in lines.splitlines()]


def compare(folder: str, case: str) -> None:
    rows = rows_of(case)
    python = [solver.solve(position, nodes=NODES, book=False).to_dict() for position, _ in rows]
    in_c = ask(folder, ["./a.out"], [f"solve {NODES} {NO_BOOK} {position}" for position, _ in rows])
    fields = [{"position": str(position), "nodes": NODES, "book": False} for position, _ in rows]
    faces = {
        "Python": python,
        "C": [answer | {"value": VALUES[answer["value"]]} for answer in in_c],
        "Node": ask(folder, ["node", "answer.mjs"], [json.dumps(["solve", f]) for f in fields]),
    }
    for name, answers in faces.items():
        for (position, label), answer, ours in zip(rows, answers, python, strict=True):
            if (answer["value"], answer["nodes"]) != (label or ours["value"], ours["nodes"]):
                sys.exit(f"{name} gave {answer} for {position}")
        print(f"{case}, {name}: {sum(answer['seconds'] for answer in answers):.3f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        install(scratch)
        for each in sys.argv[1:]:
            compare(scratch, each)
