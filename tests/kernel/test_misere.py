"""The proof search's rules for misère, against a search that has none of them."""

import os
import random
from collections import Counter

import oracle
import pytest

import solver
from solver import Position, _kernel

POSITIONS = int(os.environ.get("TTT_MISERE_POSITIONS", "40"))


def plain(position):
    dropped = _kernel.TRAITS["ONLY_LINES_LOSE"] | _kernel.TRAITS["SYMMETRIC"]
    return solver.Engine().solve(Position._of(position._state.without(dropped)), nodes=10**9)


def late(game, empty, rng, mirror_chance):
    """Where the second player mirrors most moves, mirrors hold or just fail to."""
    while True:
        position, images = Position(game), _kernel.symmetries(Position(game)._state.game)
        image, last = rng.choice(images[1:]), None
        while position.cells.count(".") > empty:
            safe = [move for move in position.legal_moves if not position.play(move).outcome]
            if not safe:
                break
            mirrors = last is not None and image[last] in safe and rng.random() < mirror_chance
            move = image[last] if mirrors else int(rng.choice(safe))
            position, last = position.play(move), move if position.to_move == "X" else None
        else:
            return position


@pytest.mark.parametrize("mirror_chance", [0, 0.9])
@pytest.mark.parametrize("board", ["3x6k3", "4x5k3", "3x7k3", "2x9k3", "4x6k4", "5x5k4", "cube"])
def test_values_and_moves_are_those_of_a_plain_search(board, mirror_chance):
    rng, nodes, values = random.Random(board), Counter(), Counter()
    for _ in range(POSITIONS):
        position = late(f"{board}-misere", rng.randrange(6, 14), rng, mirror_chance)
        found, truth = solver.solve(position, nodes=10**9), plain(position)
        assert found.value == truth.value, position
        after = position.play(found.best_move)
        if not after.outcome:
            assert plain(after).score == -found.score, position
        nodes.update(found=found.nodes, plain=truth.nodes)
        values[found.value] += 1
    assert nodes["found"] < nodes["plain"]
    assert len(values) > 1


@pytest.mark.parametrize("board", ["3x6k3", "4x5k4", "5x5k3"])
def test_every_move_has_the_oracles_value_and_distance(board):
    rng = random.Random(board)
    for _ in range(POSITIONS // 4):
        position = late(f"{board}-misere", rng.randrange(7, 10), rng, 0.7)
        start = oracle.parse(str(position))
        for move in solver.solve(position, all_moves=True, distance=True, nodes=10**9).moves:
            truth = oracle.verdict_for_last_mover(start.play(move.cell))
            assert (move.value, move.distance) == truth, position


# Alpha-beta alone proves the first three too, given a minute.
@pytest.mark.parametrize(
    ("board", "value"),
    [("3x7k3", "loss"), ("3x8k3", "loss"), ("4x5k4", "draw"), ("4x6k4", "draw"), ("5x5k4", "draw")],
)
@pytest.mark.parametrize("threads", [1, 3])
def test_empty_boards(board, value, threads):
    assert solver.solve(f"{board}-misere", nodes=3 * 10**7, threads=threads).value == value


def test_the_checker_agrees(tmp_path):
    rng = random.Random(1)
    for board in ("3x6k3", "4x5k3", "4x6k4") * 2:
        position = late(f"{board}-misere", 12, rng, 0.9)
        assert solver.prove(position, tmp_path / "p").value == solver.solve(position).value


def test_a_mirror_wins_the_empty_cube_from_its_centre(tmp_path):
    result = solver.solve("cube-misere", nodes=10**4)
    assert (result.value, str(result.best_move)) == ("win", "2B2")
    position = Position("cube-misere").play(*result.pv[:6])
    assert solver.prove(position, tmp_path / "p").value == "win"
