"""Use an installed ttt-solver on another platform. Its argument is `bench`'s total at home."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import solver

COMMAND = [sys.executable, "-m", "solver"]
MIDDLEGAME = (
    "ultimate:O..O..X.O/X..O.X.X./X......../.X..X..X./X......OX/.O.....X./.O......./.O.OOO.X./"
    "..O......:X:9"
)


def output(*args: object) -> str:
    command = [*COMMAND, *map(str, args)]
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, encoding="utf-8")


def check_searches(total: int) -> None:
    assert json.loads(output("bench", "--json"))["nodes"] == total
    assert solver.solve("qubic", book=False, threads=2, time=600).value == "win"
    assert solver.solve("7x7k5", threads=2, time=600).value == "draw"
    assert solver.solve(MIDDLEGAME, threads=2, nodes=10**6).best_move is not None
    assert solver.solve_many([[1, 1, 0, -1, -1, 0, 0, 0, 0]]).value.tolist() == [1]


def check_files(folder: Path) -> None:
    rows, answers = folder / "dé.csv", folder / "answers.jsonl"
    rows.write_text("name,position\nΩ,XX.OO....\n", encoding="utf-8")
    output("batch", rows, answers)
    assert json.loads(answers.read_text(encoding="utf-8"))["value"] == "win"
    for game in ("floors", "5x5k4"):
        output("prove", game, folder / "p.proof")
        assert "verified" in output("verify", folder / "p.proof")
    assert sorted(path.name for path in folder.iterdir()) == ["answers.jsonl", "dé.csv", "p.proof"]


def check_match() -> None:
    engine = subprocess.list2cmdline([*COMMAND, "engine", "--game", "cube"])
    sides = [f"ugi:{engine}", "level2"]
    report = output("match", *sides, "--game", "cube", "--games", "4", "--time", "0.5")
    assert "forfeit" not in report, report


if __name__ == "__main__":
    check_searches(int(sys.argv[1]))
    with tempfile.TemporaryDirectory() as scratch:
        check_files(Path(scratch))
    check_match()
    print(f"It works on {sys.platform}, on the {solver.cpu_path()} path.")
