"""Teach a small network classic tic-tac-toe from the solver's answers, and grade it exactly.

It has one hidden layer and needs only NumPy. It trains on one position of each set of symmetric
ones, turned at random in every batch.
"""

import argparse

import numpy as np

import solver

HIDDEN, BATCH, RATE, MOMENTUM = 256, 128, 0.1, 0.9


class Network:
    def __init__(self, dice: np.random.Generator) -> None:
        self.layers = [dice.normal(0, 0.3, (27, HIDDEN)), np.zeros((HIDDEN, 9))]
        self.speeds = [np.zeros_like(layer) for layer in self.layers]

    def __call__(self, boards: solver.Boards) -> np.ndarray:
        """The probability of each move."""
        mine = boards.cells * boards.to_move[:, None]
        self.inputs = np.hstack([mine == 1, mine == -1, mine == 0]).astype(float)
        self.hidden = np.maximum(self.inputs @ self.layers[0], 0)
        logits = np.where(boards.legal, self.hidden @ self.layers[1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def learn(self, boards: solver.Boards, good: np.ndarray) -> None:
        """One step down the gradient of -log(the probability of all the good moves together)."""
        chances = self(boards)
        target = chances * good / (chances * good).sum(axis=1, keepdims=True)
        outer = (chances - target) / len(boards)
        inner = outer @ self.layers[1].T * (self.hidden > 0)
        gradients = self.inputs.T @ inner, self.hidden.T @ outer
        for layer, speed, gradient in zip(self.layers, self.speeds, gradients, strict=True):
            speed[:] = MOMENTUM * speed + gradient
            layer -= RATE * speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    boards, symmetries = solver.Boards.all("classic"), solver.symmetries("classic")
    boards = boards[boards.outcome == solver.UNKNOWN]
    codes = [boards.transformed(s).cells @ 3 ** np.arange(9) for s in range(len(symmetries))]
    boards = boards[codes[0] == np.min(codes, axis=0)]
    answers = solver.solve_many(boards, all_moves=True)
    good = answers.move_values == answers.value[:, None]
    print(f"{len(boards)} positions, {len(symmetries)} symmetries")

    dice = np.random.default_rng(args.seed)
    network = Network(dice)
    for step in range(args.steps + 1):
        if step % 1000 == 0:
            losing = solver.grade(network, batched=True).chance_of_losing
            print(f"{step:5} steps: can be made to lose {losing['X']:.2%} as X,", end=" ")
            print(f"{losing['O']:.2%} as O")
        rows, turns = dice.integers((len(boards), len(symmetries)), size=(BATCH, 2)).T
        turned_good = np.empty((BATCH, 9), bool)
        np.put_along_axis(turned_good, symmetries[turns], good[rows], axis=1)
        network.learn(boards[rows].transformed(turns), turned_good)

    greedy = solver.grade(lambda boards: np.eye(9)[network(boards).argmax(axis=1)], batched=True)
    print(f"Playing its likeliest move: {greedy}")


if __name__ == "__main__":
    main()
