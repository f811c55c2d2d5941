"""The median cost of proving ultimate at each ply of self-played games, and where that points.

    python benchmarks/cost_by_ply.py [--games 11] [--plies 44 40 36 32 28] [--time 8]

A search that runs out of time counts as the longest, so the median holds while most finish.
"""

import argparse
import math
import random
import statistics

import solver


def game_of(length: int, rng: random.Random) -> list[solver.Position]:
    """Four random moves, then the engine's. Games that end before `length` plies are dropped."""
    engine, history = solver.Engine(), [solver.Position("ultimate")]
    while len(history) <= length:
        position = history[-1]
        if len(history) <= 4:
            history.append(position.play(rng.choice(position.legal_moves)))
        else:
            history.append(position.play(engine.play(position, nodes=5000).best_move))
        if history[-1].outcome:
            del history[1:]
    return history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=11)
    parser.add_argument("--plies", type=int, nargs="+", default=[44, 40, 36, 32, 28])
    parser.add_argument("--time", type=float, default=8, help="for each position")
    args = parser.parse_args()
    rng = random.Random(0)
    games = [game_of(max(args.plies), rng) for _ in range(args.games)]
    logs = []
    for ply in args.plies:
        results = [solver.solve(game[ply], time=args.time) for game in games]
        middle = sorted(results, key=lambda r: (not r.proven, r.nodes))[len(results) // 2]
        proven = sum(result.proven for result in results)
        print(f"ply {ply}: {proven} proven, median {middle.nodes:,} nodes, {middle.seconds:.4f} s")
        logs.append(math.log(middle.nodes))
    slope, at_start = statistics.linear_regression(args.plies, logs)
    hours = math.exp(at_start) * middle.seconds / middle.nodes / 3600
    print(f"{math.exp(-slope):.2f}× a ply; ply 0 would take {math.exp(at_start):.1e} nodes,")
    print(f"or {hours:.1e} core-hours")


if __name__ == "__main__":
    main()
