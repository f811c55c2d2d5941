"""Prove and verify positions, and stop if a proof's value differs from its label.

    python benchmarks/proofs.py classic cube floors qubic
    python benchmarks/proofs.py SUITE.tsv --first 10

A suite is tab-separated, with the columns `position` and `value`. One row is printed per position.
"""

import argparse
import csv
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import solver
from solver.cli.cluster import add_cluster_flags


def labelled(source: str) -> list[tuple[str, str]]:
    """A suite's positions and values; a game's name is its empty board, with no label."""
    if not source.endswith(".tsv"):
        return [(source, "")]
    with open(source, newline="", encoding="utf-8") as file:
        return [(row["position"], row["value"]) for row in csv.DictReader(file, delimiter="\t")]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sources", nargs="+", metavar="GAME|SUITE")
    parser.add_argument("--first", type=int, metavar="N", help="only the first N rows of a suite")
    parser.add_argument("--budget", type=int, metavar="NODES", help="as for ttt-solve prove")
    parser.add_argument("--memory", type=int, default=256, metavar="MIB", help="likewise")
    add_cluster_flags(parser)
    args = parser.parse_args()
    options = {name: getattr(args, name) for name in ("jobs", "scheduler", "budget", "memory")}

    print("position", "ply", "value", "nodes", "lemmas", "bytes", "prove_s", "verify_s", sep="\t")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "position.proof")
        for source in args.sources:
            for text, label in labelled(source)[: args.first]:
                start = perf_counter()
                solver.prove(text, path, **options)
                proven = perf_counter()
                proof = solver.verify(path)
                seconds = f"{proven - start:.3f}", f"{perf_counter() - proven:.3f}"
                if proof.position != solver.Position(text) or label not in ("", proof.value):
                    sys.exit(f"{text} is labelled {label}, but the file proves {proof}")
                ply = sum(cell != "." for cell in proof.position.cells)
                sizes = proof.nodes, proof.lemmas, proof.size
                print(proof.position, ply, proof.value, *sizes, *seconds, sep="\t", flush=True)


if __name__ == "__main__":
    main()
