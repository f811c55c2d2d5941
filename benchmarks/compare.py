"""Print the solver's speed beside its peers', and stop on a wrong answer.

    python -m benchmarks.compare [--reference ultimate.cpp]

Every time is the median of several runs, on one thread. The peers are in the `bench` extra.
"""

import argparse
import compileall
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import solver
from benchmarks import peers

ULTIMATE_PERFT = (81, 720, 6336, 55080, 473256, 4020960, 33782544, 281067408, 2317018992)


def once(name: str, work: Callable[[], object], expected: object) -> float:
    start = time.perf_counter()
    answer = work()
    seconds = time.perf_counter() - start
    if answer != expected:
        sys.exit(f"{name} gave {answer!r}, but the right answer is {expected!r}")
    return seconds


def median(name: str, work: Callable[[], object], expected: object, runs: int) -> float:
    return statistics.median(once(name, work, expected) for _ in range(runs))


def show(name: str, seconds: float) -> None:
    print(f"  {name:44}{seconds * 1000:12,.3f} ms", flush=True)


def judge(figure: str, target: str, met: bool) -> None:
    print(f"  {figure} (target: {target}; {'met' if met else 'MISSED'})\n", flush=True)


def proven_value(game: str) -> int | None:
    value = solver.solve(game, book=False).value
    return {"win": 1, "draw": 0, "loss": -1, None: None}[value]


def compare_classic(runs: int) -> None:
    print("The empty classic board, with no book and nothing remembered")
    ours = median("ttt-solver", lambda: proven_value("classic"), 0, runs * 200)
    show("ttt-solver", ours)
    theirs = []
    for name, search in peers.SEARCHES.items():
        theirs.append(median(name, lambda search=search: search("classic"), 0, runs))
        show(name, theirs[-1])
    ratio = min(theirs) / ours
    judge(f"{ratio:,.0f}× the faster peer", "1,000×", ratio >= 1000)


def _peer_on_cube(name: str) -> None:
    show(name, once(name, lambda: peers.SEARCHES[name]("cube"), 1))


def compare_cube(runs: int, patience: float) -> None:
    print("The empty cube, with no book")
    ours = median("ttt-solver", lambda: proven_value("cube"), 1, runs * 5)
    show("ttt-solver", ours)
    for name in peers.SEARCHES:
        process = multiprocessing.Process(target=_peer_on_cube, args=(name,))
        process.start()
        process.join(patience)
        if process.is_alive():
            process.kill()
            process.join()
            print(f"  {name:44}not done in {patience:g} s", flush=True)
        elif process.exitcode:
            sys.exit(f"{name} failed on the cube")
    judge(f"proven in {ours * 1000:.3f} ms", "5 ms", ours <= 0.005)


def compare_perft(runs: int, depth: int, reference: Path | None) -> None:
    # The reference counts every depth up to the one asked for, so we do the same work.
    print(f"Ultimate's perft, depths 1 to {depth}")
    expected = list(ULTIMATE_PERFT[:depth])
    start = solver.Position("ultimate")
    ours = median(
        "ttt-solver", lambda: [solver.perft(start, d + 1) for d in range(depth)], expected, runs
    )
    show("ttt-solver", ours)
    if reference is None:
        print("  give --reference for a ratio\n")
        return
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "reference")
        subprocess.run(["c++", "-O3", "-march=native", "-w", reference, "-o", program], check=True)
        empty = f"X;{'.' * 9};{'/'.join(['.' * 9] * 9)}\n"

        def count() -> list[int]:
            printed = subprocess.check_output(
                [program, "perft", str(depth)], input=empty, text=True
            )
            return list(map(int, printed.split()))

        theirs = median("the reference", count, expected, runs)
    show(f"{reference.name} at -O3 -march=native", theirs)
    judge(f"{theirs / ours:.2f}× the reference", "2×", theirs / ours >= 2)


def compare_start_up(runs: int) -> None:
    print("A whole process")
    # pip compiles what it installs, as the standard library is; an editable checkout may not be.
    compileall.compile_dir(Path(solver.__file__).parent, quiet=1)
    solve = [Path(sys.executable).with_name("ttt-solve"), "X...O...."]
    bare = [sys.executable, "-c", "import argparse, json"]
    our_times, their_times = [], []
    for _ in range(runs * 10):  # in turns, so that a change in the machine's load hits both
        our_times.append(once("ttt-solve", lambda: b"Draw" in subprocess.check_output(solve), True))
        their_times.append(once("python", lambda: subprocess.check_output(bare), b""))
    ours, theirs = statistics.median(our_times), statistics.median(their_times)
    show("ttt-solve X...O....", ours)
    show('python -c "import argparse, json"', theirs)
    judge(f"{ours / theirs:.2f}× the time", "at most 1.5×", ours / theirs <= 1.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--reference",
        type=Path,
        metavar="FILE",
        help="C++ source of a program whose `perft DEPTH` reads a position in ultimattt's "
        "notation and prints the count at each depth",
    )
    parser.add_argument("--runs", type=int, default=5, help="runs of the slow work (default: 5)")
    parser.add_argument("--depth", type=int, choices=range(1, 10), default=9, help="of perft")
    parser.add_argument("--patience", type=float, default=15, help="a peer's seconds on the cube")
    args = parser.parse_args()
    if args.reference and not args.reference.is_file():
        parser.error(f"{args.reference} is not a file")

    print(f"ttt-solver {solver.__version__}, CPU path {solver.cpu_path()}\n")
    compare_classic(args.runs)
    compare_cube(args.runs, args.patience)
    compare_perft(args.runs, args.depth, args.reference)
    compare_start_up(args.runs)


if __name__ == "__main__":
    main()
