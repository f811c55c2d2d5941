"""Values, distances, best moves and lines against the plain oracle."""

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver

LARGER_GAMES = [game for game in oracle.GAMES[1:] if game != "8x8k5"]  # too slow for the oracle
seeds = st.integers(0, 10**6)


def late_position(game, seed):
    """The oracle is slow on the cube, so a few positions have to do there."""
    return oracle.random_position(game, seed % 6 if game == "cube" else seed)


def check_exact(board, result):
    truth = oracle.solve(board)
    assert (result.value, result.distance, result.proven) == (truth.value, truth.distance, True)
    if board.outcome():
        assert (result.best_move, result.pv) == (None, ())
        return
    blocks = set(board.immediate_wins(oracle.OTHER[board.to_move])) & set(truth.best)
    assert result.best_move in (blocks if blocks and truth.distance != 1 else truth.best)
    for move in result.pv:
        assert move in oracle.solve(board).best
        board = board.play(int(move))
    assert truth.distance in (None, len(result.pv))


def check_moves(board, result):
    found = {int(row.move): (row.value, row.distance) for row in result.moves}
    assert found == oracle.solve(board).moves
    ranks = [oracle.Verdict(row.value, row.distance).rank() for row in result.moves]
    assert ranks == sorted(ranks, reverse=True)
    assert [row.move for row in result.moves[:1]] == list(result.pv[:1])


def test_every_classic_position():
    for board in oracle.classic_boards():
        result = solver.solve(str(board), book=False, all_moves=True)
        check_exact(board, result)
        check_moves(board, result)


@pytest.mark.parametrize("game", LARGER_GAMES)
@settings(max_examples=25)
@given(seed=seeds)
def test_exact_answers(game, seed):
    board = late_position(game, seed)
    check_exact(board, solver.solve(str(board), distance=True, book=False))
    if game != "cube":
        check_moves(board, solver.solve(str(board), distance=True, book=False, all_moves=True))


@pytest.mark.parametrize("game", ["qubic", "ultimate", "ultimate-count"])
@settings(max_examples=35)
@given(seed=seeds, playing=st.booleans())
def test_value_alone_is_kept_along_the_line(game, seed, playing):
    board = oracle.random_position(game, seed, open_cells=9)
    engine = solver.Engine()
    result = (engine.play if playing else engine.solve)(str(board))
    truth = oracle.solve(board)
    assert result.value == truth.value
    assert result.distance in (None, truth.distance)
    blocks = set(board.immediate_wins(oracle.OTHER[board.to_move])) & set(truth.keeping)
    if blocks and truth.value != "loss" and result.distance is None:
        assert result.best_move in blocks
    for move in result.pv:
        assert move in oracle.solve(board).keeping
        board = board.play(int(move))


@pytest.mark.parametrize("game", LARGER_GAMES)
@settings(max_examples=25)
@given(seed=seeds, depth=st.integers(0, 7))
def test_a_depth_limit_proves_the_ends_within_it(game, seed, depth):
    board = late_position(game, seed)
    truth, result = oracle.solve(board), solver.solve(str(board), depth=depth, book=False)
    assert result.value in (truth.value, None)
    assert result.proven or truth.distance is None or truth.distance > depth
    assert result.best_move in board.moves()


@pytest.mark.parametrize(("algorithm", "nodes"), [("minimax", 549_946), ("alphabeta", 18_297)])
def test_textbook_node_counts(algorithm, nodes):
    result = solver.solve("classic", algorithm=algorithm)
    assert (result.nodes, result.value, result.distance) == (nodes, "draw", None)
    assert str(result.best_move) == "A1"


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
@pytest.mark.parametrize("game", ["classic", "floors", "qubic", "ultimate", "ultimate-count"])
def test_textbook_takes_the_first_best_cell(algorithm, game):
    for seed in range(10):
        board = oracle.random_position(game, seed, open_cells=7)
        truth, result = oracle.solve(board), solver.solve(str(board), algorithm=algorithm)
        assert (result.value, result.best_move) == (truth.value, truth.keeping[0])


def test_textbook_moves_have_no_distance():
    moves = solver.solve("XX./OO./...", algorithm="minimax", all_moves=True).moves
    assert [(row.value, row.distance) for row in moves[:2]] == [("win", None), ("draw", None)]


def test_a_textbook_search_that_is_cut_off_proves_no_draw():
    assert solver.solve("classic", algorithm="alphabeta", depth=8).value is None
    assert solver.solve("classic", algorithm="minimax", nodes=1000).value is None


def test_empty_boards():
    assert [solver.solve(game, book=False).distance for game in ("cube", "floors")] == [7, 19]


@pytest.mark.parametrize("game", oracle.GAMES)
def test_perft(game):
    for seed in range(3):
        for board in oracle.random_game(game, seed)[-14::2]:
            depth = 3 if len(board.moves()) <= 12 else 2
            assert solver.perft(str(board), depth) == oracle.perft(board, depth)


def test_perft_of_ultimate():
    assert solver.perft("ultimate", 7) == 33_782_544


@pytest.mark.parametrize("game", ["classic", "floors", "qubic", "ultimate-count"])
def test_a_strategy_is_written_for_true_claims_only(game):
    for seed in range(25):
        board = oracle.random_position(game, seed, open_cells=7)
        value, position = oracle.solve(board).value, solver.Position(str(board))
        for prover in "XO":
            own = {"win": 1, "draw": 0, "loss": -1}[value] * (1 if prover == board.to_move else -1)
            for must_win in (False, True):
                if own >= must_win:
                    assert solver.Engine()._strategy(position, prover, must_win) is not None
                else:
                    with pytest.raises(ValueError, match="false"):
                        solver.Engine()._strategy(position, prover, must_win, nodes=10**6)
