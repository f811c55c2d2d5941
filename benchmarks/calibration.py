"""How well `score` predicts the results of self-played games of ultimate.

python benchmarks/calibration.py [--games 300] [--nodes 5000]
"""

import argparse
import random

import numpy as np

import solver

EDGES = (-1, -0.6, -0.2, 0.2, 0.6, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=300, help="of each rule set")
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    args = parser.parse_args()
    rng, engine = random.Random(0), solver.Engine()
    for game in ("ultimate", "ultimate-count"):
        rows = []
        for _ in range(args.games):
            position, guesses = solver.Position(game), []
            for _ in range(8):
                position = position.play(rng.choice(position.legal_moves))
            while not position.outcome:
                result = engine.play(position, nodes=args.nodes)
                if not result.proven:
                    guesses.append((result.score, position.to_move))
                position = position.play(result.best_move)
            rows += [
                (score, 0 if position.outcome == "draw" else 2 * (position.outcome == side) - 1)
                for score, side in guesses
            ]
        scores, results = np.array(rows).T
        print(game)
        for band in range(1, len(EDGES)):
            chosen = np.digitize(scores, EDGES) == band
            print(f"  score {scores[chosen].mean():+.2f}: result {results[chosen].mean():+.2f}")


if __name__ == "__main__":
    main()
