"""Positions of every game, for comparing the other faces with Python."""

from random import Random

import solver

GAMES = (*solver.GAMES, "7x7k5", "2x11k4", "4x5k4-misere")


def random_game(game, seed):
    """Every position of one game, to its end."""
    random, positions = Random(seed), [solver.Position(game, to_move="XO"[seed % 2])]
    while positions[-1].legal_moves:
        positions.append(positions[-1].play(random.choice(positions[-1].legal_moves)))
    return positions


def spread(game, seed=1):
    """From the start to the end of a game."""
    positions = random_game(game, seed)
    return [positions[(len(positions) - 1) * part // 5] for part in range(6)]
