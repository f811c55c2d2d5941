"""Boards past 64 cells, and exactly K: their rules, and each shortcut of their search."""

import csv
import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import oracle
import pytest
from wide_positions import drawn, with_window

import solver
from solver import Position, PositionError, _kernel

SIZES = ["9x9k5", "20x20k5", "4x20k7", "1x20k3-exact", "9x8k3-exact", "11x11k4-misere", "20x19k20"]
FACTS = ["RIVALS_NEVER_HELP", "PAIRS_WELL", "MARKS_NEVER_HURT", "SYMMETRIC", "LINES_WIN"]


def without(position, *names):
    traits = sum(_kernel.TRAITS[name] for name in names) & position._state.traits
    return Position._of(position._state.without(traits))


@pytest.mark.parametrize("game", SIZES)
def test_a_random_game_follows_the_oracle(game):
    assert sorted(Position(game).lines) == sorted(oracle.flat_lines(game))
    for seed in range(3):
        history = oracle.random_game(game, seed)
        position = Position(str(history[0]))
        for before, after in pairwise(history):
            cell = next(n for n, mark in enumerate(after.cells) if mark != before.cells[n])
            position = position.play(after.name(cell))
            assert (str(position), position.outcome) == (str(after), after.outcome())
        assert Position(str(after)) == position
        for side in "XO":
            assert list(Position(str(before)).immediate_wins(side)) == before.immediate_wins(side)


def test_gomoku_is_another_name():
    assert Position("Gomoku").game == "15x15k5"
    assert Position("gomoku exact").game == Position("15,15,5-exact").game == "15x15k5-exact"
    assert Position("3x3k3-exact").game == "classic"  # no line there can be too long
    assert Position("20x20k5").play("I9", "T20").cells[8 * 20 + 8 :: 231] == ("X", "O")
    with pytest.raises(PositionError, match="unknown game"):
        Position("9x9k5-exact-misere")


def test_six_in_a_row_win_only_without_the_rule():
    x, o = "H4 H5 H6 H8 H9", "A1 A3 A5 A7 A9"
    assert drawn("gomoku", x, o).play("H7").outcome == "X"
    exact = drawn("gomoku-exact", x, o)
    assert not exact.immediate_wins()
    assert exact.play("H7").outcome is None
    assert exact.play("H7").to_dict()["made_lines"] == []
    assert not solver.explain(exact, "H7").makes


def test_a_mark_spoils_its_owners_threat():
    four = drawn("gomoku-exact", "H4 H5 H6 H7", "H3 A1 A3 A5")
    assert [str(move) for move in four.immediate_wins()] == ["H8"]
    assert not four.play("H9").immediate_wins("X")
    assert not four._state.traits & _kernel.TRAITS["MARKS_NEVER_HURT"]


@pytest.mark.parametrize("game", ["9x9k4", "9x9k4-exact", "4x5k4-exact", "9x9k3-misere"])
def test_late_positions_have_the_oracles_answers(game):
    rng, values = random.Random(game), set()
    for _ in range(8):
        position = with_window(game, rng, side=4, marks=(9, 9))
        expected = oracle.solve(oracle.parse(str(position)))
        for fact in [None, *FACTS]:
            asked = without(position, fact) if fact else position
            result = solver.Engine().solve(asked, distance=True)
            assert (result.value, result.distance) == expected[:2]
            assert result.best_move in expected.best
        values.add(expected.value)
    assert len(values) > 1


@pytest.mark.parametrize("fact", FACTS[:3])
@pytest.mark.parametrize("game", ["9x9k4", "9x9k4-exact", "5x5k4-exact", "20x5k4"])
def test_the_proof_search_agrees_with_a_plainer_one(game, fact):
    rng, values, nodes = random.Random(game), Counter(), Counter()
    for _ in range(15):
        position = with_window(game, rng, marks=(6, 9), least_nodes=30)
        found = solver.Engine().solve(position, time=600)
        plain = solver.Engine().solve(without(position, fact), time=600)
        assert found.value == plain.value, position
        after = solver.Engine().solve(without(position.play(found.best_move), fact), time=600)
        assert after.score == -found.score
        values[found.value] += 1
        nodes.update(pruned=found.nodes, plain=plain.nodes)
    assert len(values) > 1
    assert nodes["pruned"] != nodes["plain"] or fact == "MARKS_NEVER_HURT"  # dead cells are rare


def test_dead_cells_are_left_out_where_marks_never_hurt():
    rng, nodes = random.Random(1), Counter()
    for _ in range(10):
        position = without(with_window("9x9k5", rng, marks=(12, 13), least_nodes=9), "PAIRS_WELL")
        found = solver.Engine().solve(position)
        plain = solver.Engine().solve(without(position, "MARKS_NEVER_HURT"))
        assert found.proven and found.value == plain.value
        nodes.update(pruned=found.nodes, plain=plain.nodes)
    assert nodes["pruned"] < nodes["plain"]


def test_the_book_has_the_empty_board_and_is_only_for_gomoku():
    assert solver.solve("gomoku", nodes=0).value == "win"
    assert solver.solve(Position("gomoku").play("H8", "I9"), nodes=0).value == "win"
    assert solver.solve("gomoku", nodes=1000, book=False).value is None
    assert solver.solve("gomoku-exact", nodes=1000).value is None


def test_the_labelled_positions():
    with (Path(__file__).parent / "gomoku.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            for threads in (1, 3):
                result = solver.solve(row["position"], book=False, threads=threads, time=600)
                assert result.value == row["value"]


def test_a_depth_proves_how_long_nobody_can_win():
    result = solver.solve("gomoku", depth=8, book=False)
    assert (result.value, result.no_win_within, result.no_loss_within) == (None, 8, 8)


def test_arrays_are_as_wide_as_the_board_needs():
    position = drawn("20x20k5", "T16 T17 T18 T19", "A1 A3 A5 T15")
    boards = solver.Boards.of([position])
    answers = solver.solve_many(boards, nodes=20_000, all_moves=True)
    assert (answers.best_move.tolist(), answers.distance.tolist()) == ([399], [1])
    assert answers.best_move.dtype == answers.move_distances.dtype == np.int16
    assert answers.value.dtype == answers.move_values.dtype == np.int8
    assert solver.solve_many(solver.Boards("11x11k5"), nodes=10).best_move.dtype == np.int8
    assert boards.play([399]).outcome.tolist() == [1]
    assert boards.transformed(3)[0].cells == position.cells[::-1]
    assert boards.legal.sum() == 392
