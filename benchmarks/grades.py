"""Does `grade` rank the players as matches do? `python benchmarks/grades.py [GAME ...]`

Each player is graded in the same positions, and plays every player before it. Searches are
limited by nodes, so the figures repeat on any machine.
"""

import argparse
import sys

import solver

PLAYERS = ("random", "level2", "level3", "level4", "best")
NODES = 10_000


def ranks_agree(game: str, samples: int, games: int) -> bool:
    source: str | solver.Boards = game
    blunders: dict[str, float] = {}
    agree = True
    for name in PLAYERS:
        grade = solver.grade(solver.player(name, nodes=NODES), source, samples=samples)
        source, blunders[name] = grade.boards, grade.blunder_chance.mean
        parts = (f"{k} {part.blunder_chance.mean:.1%}" for k, part in grade.by_difficulty.items())
        print(f"{game}, {name}: blunders {grade.blunder_chance:.1%}; {', '.join(parts)}")
        for other in PLAYERS[: PLAYERS.index(name)]:
            count = games // 50 if name == "best" else games  # it is slow, and far ahead
            score = solver.match(name, other, game, count, nodes=NODES, seed=1).score
            same = (score > 0.5) == (blunders[name] < blunders[other])
            print(f"    scores {score:.3f} against {other}{'' if same else ', unlike its grade'}")
            agree &= same
    return agree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", default=["qubic", "ultimate"])
    parser.add_argument("--samples", type=int, default=500)
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    return sum(not ranks_agree(game, args.samples, args.games) for game in args.game)


if __name__ == "__main__":
    sys.exit(main())
