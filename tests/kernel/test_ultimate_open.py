"""Ultimate with open boards: owners, and the proof search with and without a horizon."""

import random
from collections import Counter

import oracle
import pytest

import solver
from solver import Position, PositionError, _kernel

BOTH_LINES = "ultimate-open:XXXOOO...{}/" + "/".join(["........."] * 8) + ":X:1"


def test_a_board_with_two_lines_needs_its_owner():
    x_owns, o_owns = (Position(BOTH_LINES.format(f"={side}")) for side in "XO")
    assert (x_owns.boards[0], o_owns.boards[0]) == ("X", "O")
    assert x_owns != o_owns
    assert str(o_owns) == BOTH_LINES.format("=O")
    with pytest.raises(PositionError, match=r"board 1: .* =X or =O"):
        Position(BOTH_LINES.format(""))
    with pytest.raises(PositionError, match="owner of board 1 has no line"):
        Position(BOTH_LINES.format("=O").replace("XXXOOO...", "XXXOO.O.."))


def late(seed, empty):
    return Position(str(oracle.random_position("ultimate-open", seed, empty)))


def test_a_horizon_proves_just_the_ends_within_it():
    rng, engine, compared = random.Random(1), solver.Engine(), 0
    for seed in range(40):
        position = late(seed, 26)
        truth = solver.solve(position, distance=True, time=600)
        if truth.distance and truth.distance > 5:
            compared += 1
            # One table serves every depth, in any order.
            for depth in rng.sample(range(truth.distance - 2, truth.distance + 2), 4):
                found = engine.solve(position, depth=depth)
                assert found.value == (truth.value if depth >= truth.distance else None), position
                assert found.distance in (None, truth.distance)
        elif truth.value == "draw":
            assert engine.solve(position, depth=12).value in (None, "draw")
    assert compared > 10


def test_the_checker_agrees(tmp_path):
    for seed in range(8):
        position = late(seed, 26)
        assert solver.prove(position, tmp_path / "p").value == solver.solve(position).value


def test_the_first_player_wins_after_the_published_opening():
    opening = "5-5 5-2 2-5 5-3 3-5 5-4 4-5 5-6 6-5 5-7 7-5 5-8 8-5 5-9 9-5 5-1"
    position = Position("ultimate-open").play(*opening.split())
    assert solver.solve(position, nodes=10**8).value == "win"


def test_the_first_player_wins_the_empty_board():
    assert solver.solve("ultimate-open", nodes=10**7).value == "win"


def test_twins_share_their_work_and_keep_their_values():
    images, nodes = _kernel.symmetries(Position("ultimate-open")._state.game), Counter()
    for seed in range(12):
        rng, position, moves = random.Random(seed), Position("ultimate-open"), []
        # X plays well, so that a proof is near while most cells are empty.
        while not (found := solver.solve(position, nodes=20_000)).proven:
            moves.append(rng.choice(position.legal_moves) if len(moves) % 2 else found.best_move)
            position = position.play(moves[-1])
        values = set()
        for dropped in (0, _kernel.TRAITS["SYMMETRIC"]):
            engine = solver.Engine()
            for image in images:
                twin = Position("ultimate-open").play(*(image[move] for move in moves))
                found = engine.solve(Position._of(twin._state.without(dropped)), nodes=10**8)
                values.add(found.value)
                nodes["apart" if dropped else "merged"] += found.nodes
        assert values in ({"win"}, {"loss"}), position
    assert nodes["merged"] < nodes["apart"] / 2
