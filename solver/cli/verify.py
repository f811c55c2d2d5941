"""ttt-solve verify: check a proof."""

import json
import sys

import solver
from solver.cli.cluster import add_cluster_flags
from solver.cli.options import Failure, Parser


def run(argv: list[str]) -> int:
    parser = Parser(
        "verify",
        "Check a proof against the rules alone, and print the position and value that it proves.",
        "The exit status is 1 if the proof fails.",
    )
    parser.add_argument(
        "file", metavar="FILE", help="a file or folder, as prove writes it; - for standard input"
    )
    add_cluster_flags(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args(argv)
    piped = args.file == "-"
    name = "standard input" if piped else args.file
    try:
        source = sys.stdin.buffer if piped else args.file
        proof = solver.verify(source, jobs=args.jobs, scheduler=args.scheduler)
    except solver.ProofError as error:
        raise Failure(f"{name} is rejected: {error}") from None
    print_proof(proof, as_json=args.json)
    return 0


def print_proof(proof: solver.Proof, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(proof.to_dict()))
    else:
        print(proof.position)
        print(f"verified: {proof.value} for {proof.position.to_move}, the side to move")
        print(f"nodes: {proof.nodes:,}  lemmas: {proof.lemmas:,}  bytes: {proof.size:,}")
