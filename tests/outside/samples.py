"""Positions of every game, for comparing the other faces with Python."""

import json
from pathlib import Path
from random import Random

import pytest

import solver

GAMES = (*solver.GAMES, "7x7k5", "2x11k4", "4x5k4-misere", "8x9k5-exact")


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


def everyday_spellings():
    """Each input with its canonical string, or with the code of Python's refusal."""
    only_python = ("the printed board", "ultimattt's notation", "uttt.ai's 93 digits")
    lines = (Path(__file__).parents[1] / "core/data/spellings.jsonl").read_text("utf-8")
    expected = {}
    for case in map(json.loads, lines.splitlines()):
        if "refused" in case:
            with pytest.raises(solver.PositionError) as caught:
                solver.Position(case["input"])
            expected[case["input"]] = caught.value.cause
        elif case["form"] not in only_python:
            expected[case["input"]] = case["position"]
    return expected
