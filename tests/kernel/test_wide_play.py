"""The network and the playing search of the wide boards."""

import numpy as np
import pytest
from wide_positions import drawn

import solver
from solver import Position, _kernel, _shipped

FIGHT = ("H8", "G7", "G9", "I7", "H7", "H6", "F8")


def test_the_network_gives_a_mirror_image_the_same_answer():
    network = _kernel.GameData(_shipped.content("wide.network"))
    boards, answers = solver.Boards.of([Position("gomoku-exact").play(*FIGHT)]), set()
    for symmetry, image in enumerate(_kernel.symmetries(boards[0]._state.game)):
        *_, value, merits = _kernel.wide_network_run(
            network, boards.transformed(symmetry)[0]._state
        )
        answers.add((value, np.frombuffer(merits, np.int16)[list(image)].tobytes()))
    assert len(answers) == 1


@pytest.mark.parametrize("game", ["gomoku", "gomoku-exact", "20x20k5"])
@pytest.mark.parametrize("threads", [1, 3])
def test_it_stops_an_open_three(game, threads):
    position = drawn(game, "A1 A4 O15", "H7 H8 H9")
    found = solver.Engine(threads=threads).play(position, nodes=50_000, book=False)
    assert str(found.best_move) in ("H6", "H10")


def test_a_table_that_forgets_still_gives_a_move_and_a_legal_line():
    position, engine = Position("gomoku").play(*FIGHT[:3]), solver.Engine()
    engine._searcher = _kernel.Searcher(1 << 15, 1, _shipped.load)
    found = engine.play(position, nodes=400_000, book=False)
    assert found.depth > 5 and not found.proven and -1 < found.score < 0
    assert position.play(*found.pv).outcome is None


@pytest.mark.parametrize("game", ["11x11k5", "12x12k6-exact", "9x9k3-misere"])
def test_it_beats_a_player_that_looks_only_for_threats(game):
    assert solver.match("best", "level3", game, 4, nodes=40_000, seed=1).score >= 0.75


def test_a_fork_is_seen_though_the_defender_could_make_six():
    position = drawn("gomoku-exact", "A1 A8 H8 H9 I10 J10", "A2 A3 A4 A6 A7 O15")
    assert solver.solve(position, nodes=200_000).value == "win"


def test_a_win_is_proven_through_positions_that_the_network_takes_for_lost():
    position = drawn("gomoku", "E7 F8 G7 I7", "G5 I5 J5 J6")
    assert solver.solve(position, nodes=1_000_000).value == "win"
