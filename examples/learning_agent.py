"""Learn classic tic-tac-toe by self-play, and grade the result against perfect play.

The agent never sees the solver's answers: it learns from how its own games end, by Q-learning
over the positions that its moves lead to.
"""

import argparse
import random

import solver

EXPLORATION = 0.7  # the share of practice moves made at random


class Agent:
    def __init__(self) -> None:
        self.worth: dict[solver.Position, float] = {}  # to the player who has just moved

    def estimate(self, position: solver.Position) -> float:
        if position.outcome:
            return 0.0 if position.outcome == "draw" else 1.0
        return self.worth.get(position, 0.0)

    def choose(self, position: solver.Position) -> solver.Move:
        return max(position.legal_moves, key=lambda move: self.estimate(position.play(move)))

    def practise(self, dice: random.Random) -> None:
        position, visited = solver.Position("classic"), []
        while not position.outcome:
            visited.append(position)
            explore = dice.random() < EXPLORATION
            move = dice.choice(position.legal_moves) if explore else self.choose(position)
            position = position.play(move)
        # Nothing in the game is left to chance, so a new estimate can replace the old outright.
        for position in reversed(visited):
            self.worth[position] = -self.estimate(position.play(self.choose(position)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="the most games to practise")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    agent, dice = Agent(), random.Random(args.seed)
    for games in range(args.games + 1):
        if games % 1000 == 0 or games == args.games:
            grade = solver.grade(agent)
            print(f"{games:6} games: {grade}")
            if not grade.beatable:
                break
        agent.practise(dice)


if __name__ == "__main__":
    main()
