"""How well `solve` plays ultimate where it cannot prove, against `Engine.play` at equal nodes.

python benchmarks/unproven_moves.py [--pairs 200] [--nodes 10000]
"""

import argparse
import random
import statistics

import solver


def points(opening: solver.Position, solving: str, nodes: int) -> float:
    position, engines = opening, {side: solver.Engine(16) for side in "XO"}
    while not position.outcome:
        engine = engines[position.to_move]
        search = engine.solve if position.to_move == solving else engine.play
        position = position.play(search(position, nodes=nodes).best_move)
    return 0.5 if position.outcome == "draw" else float(position.outcome == solving)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=200, help="of games, with each rule")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each move")
    args = parser.parse_args()
    rng = random.Random(0)
    for game in ("ultimate", "ultimate-count"):
        scores = []
        for _ in range(args.pairs):
            opening = solver.Position(game)
            for _ in range(3):
                opening = opening.play(rng.choice(opening.legal_moves))
            scores.append(statistics.fmean(points(opening, side, args.nodes) for side in "XO"))
        error = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
        print(f"{game}: solve scores {statistics.fmean(scores):.2f} ± {error:.2f}")


if __name__ == "__main__":
    main()
