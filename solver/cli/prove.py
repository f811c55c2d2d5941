"""ttt-solve prove: solve a position and write the proof."""

from __future__ import annotations

import sys

from tqdm import tqdm

import solver
from solver.cli.cluster import add_cluster_flags
from solver.cli.options import Failure, Parser, add_reading_flags, count, read_position
from solver.cli.verify import print_proof


def run(argv: list[str]) -> int:
    parser = Parser(
        "prove",
        "Solve a position, and write a proof of its value that ttt-solve verify can check.",
        "Finished work is kept in FILE.work. If the command is stopped, run it again to go on.",
    )
    parser.add_argument("position", metavar="POSITION", help="a position, or the name of a game")
    parser.add_argument("file", metavar="FILE", help="where to write the proof")
    add_reading_flags(parser)
    add_cluster_flags(parser)
    parser.add_argument(
        "--budget",
        type=count,
        metavar="NODES",
        help="split a subproblem that takes more (default 200 million; 4 billion in qubic)",
    )
    parser.add_argument(
        "--memory", type=count, default=256, metavar="MIB", help="each worker's table (default 256)"
    )
    parser.add_argument(
        "--threads", type=count, default=1, metavar="N", help="each worker's threads (default 1)"
    )
    parser.add_argument(
        "--parts", action="store_true", help="make FILE a folder, to which the workers write"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args(argv)
    position = read_position(args.position, args)

    # The delay keeps a quick proof, and a refusal's one line, free of the status line.
    with tqdm(
        bar_format="[{elapsed}] {desc}",
        delay=1,
        miniters=0,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    ) as line:

        def show(progress: solver.ProofProgress) -> None:
            line.set_description_str(describe(progress), refresh=False)
            line.update(0)

        try:
            proof = solver.prove(
                position,
                args.file,
                jobs=args.jobs,
                scheduler=args.scheduler,
                budget=args.budget,
                memory=args.memory,
                threads=args.threads,
                parts=args.parts,
                progress=show,
            )
        except solver.ProofError as error:
            raise Failure(str(error)) from None
    print_proof(proof, as_json=args.json)
    return 0


def describe(progress: solver.ProofProgress) -> str:
    stage = progress.stage
    if stage == "searching":
        busy = f"searching on {progress.running} of {progress.workers} workers"
        stage = busy if progress.workers else "waiting for a worker"
    counts = f"{progress.solved} solved, {progress.split} split, {progress.cancelled} cancelled"
    return f"{stage}: {counts}" + (f", {progress.resumed} resumed" if progress.resumed else "")
