"""Asking about every move: its lines, and that it costs the position nothing."""

import oracle
import pytest

import solver

GAMES = ["cube", "floors", "qubic", "ultimate", "ultimate-count"]


def positions(game):
    return [str(board) for seed in range(2) for board in oracle.random_game(game, seed)[:-1:7]]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("nodes", [0, 400, 40_000])
def test_asking_for_more_gives_no_less(game, nodes):
    for position in positions(game):
        alone = solver.solve(position, nodes=nodes * 7 // 8, book=False)
        more = solver.solve(position, nodes=nodes, book=False, all_moves=True, distance=True)
        assert alone.value in (None, more.value) and alone.distance in (None, more.distance)
        assert more.nodes <= nodes and (alone.proven or more.depth >= alone.depth)
        best, scores = more.moves[0], [move.score for move in more.moves]
        assert (best.move, best.score, best.pv) == (more.best_move, more.score, more.pv)
        assert scores == sorted(scores, reverse=True)
        for move in more.moves:
            assert move.pv[0] == move.move and more.position.play(*move.pv)
            assert move.depth or (move.value, move.pv) == (None, (move.move,))


def test_a_proof_is_not_lost_to_the_moves_and_their_distances():
    position = solver.Position("qubic").play("2B2", "4D1", "2B3")
    alone = solver.solve(position)
    more = solver.solve(position, nodes=alone.nodes * 8 // 7 + 8, all_moves=True, distance=True)
    assert alone.value == more.value == "loss"
    assert more.distance_bounds[0] >= alone.distance_bounds[0]


def test_an_unsearched_move_says_so():
    result = solver.solve("ultimate", nodes=800, all_moves=True)
    assert result.moves[0].depth > 0 == result.moves[-1].depth
    assert "?" in solver.draw(result)
    assert all(
        move.depth > 1 for move in solver.solve("ultimate", nodes=50_000, all_moves=True).moves
    )


@pytest.mark.parametrize("game", ["classic", *GAMES[1:]])
@pytest.mark.parametrize("distance", [False, True])
def test_each_line_keeps_its_moves_value(game, distance):
    for seed in range(8):
        start = oracle.random_position(game, seed, open_cells=8)
        for move in solver.solve(str(start), all_moves=True, distance=distance).moves:
            board = start.play(int(move.move))
            for reply in move.pv[1:]:
                truth = oracle.solve(board)
                assert reply in (truth.best if move.distance else truth.keeping)
                board = board.play(int(reply))
            assert move.distance in (None, len(move.pv)) and move.depth >= len(move.pv)
