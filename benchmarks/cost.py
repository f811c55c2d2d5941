"""The estimates of `solver.cost` beside real proofs, which get 300 million nodes and 4 GiB.

python benchmarks/cost.py benchmarks/positions/ultimate-ply24.tsv
"""

import sys

from solving import rows_of

import solver

if __name__ == "__main__":
    for position, _ in rows_of(sys.argv[1]):
        cost = solver.cost(position, probes=16)
        real = solver.solve(position, nodes=300_000_000, memory=4096)
        print(
            f"likely {cost.likely_value}, {cost.nodes:.1e} nodes, {cost.contrary} contrary;",
            f"{real.value or 'unproven'} after {real.nodes:.1e} nodes and {real.seconds:.0f} s",
            flush=True,
        )
