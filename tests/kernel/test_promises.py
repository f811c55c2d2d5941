"""Every promise of docs/search.md, for random positions under random mixes of limits and flags.

TTT_PROMISE_SECONDS=1800 goes on drawing for so long, shared among the games, and with `-s` reports
what it met.
"""

import functools
import itertools
import os
import random
import time
from collections import Counter

import oracle
import pytest

import solver

SECONDS = float(os.environ.get("TTT_PROMISE_SECONDS", 0))
ORACLE_CELLS = 11  # above this, another engine finds the distances in place of the oracle
# The most open cells, and how many positions the short run draws.
GAMES = {
    "classic": (8, 10),
    "classic-misere": (8, 10),
    "cube": (25, 6),
    "floors": (26, 10),
    "qubic": (22, 8),
    "3x4k3": (10, 6),
    "5x5k4": (17, 12),
    "4x4k3-misere": (13, 6),
    "ultimate": (30, 20),
    "ultimate-count": (24, 20),
    "ultimate-open": (24, 100),
}
AMPLE = 600  # seconds
REFEREE = solver.Engine()


@functools.lru_cache(1 << 16)
def truth(board):
    if board.outcome() or len(board.open_cells()) <= ORACLE_CELLS - 3 * (not board.is_ultimate):
        return oracle.verdict(board)
    result = REFEREE.solve(str(board), distance=True, book=False, nodes=10**10)
    return oracle.Verdict(result.value, result.distance)


def truth_of_move(board, move):
    value, distance = truth(board.play(int(move)))
    if value == "draw":
        return oracle.Verdict(value, None)
    return oracle.Verdict("loss" if value == "win" else "win", distance + 1)


def check_entry(board, entry, true, depth):
    """`entry` is a result or one of its moves, and `true` is what it is really worth."""
    for move in entry.pv[:1]:
        assert move in board.moves()
    if entry.value is None:
        assert entry.distance is entry.distance_bounds is None and abs(entry.score) <= 0.99
        assert solver.Position(str(board)).play(*entry.pv)
        return
    assert (entry.value, entry.score) == (true.value, {"win": 1, "draw": 0, "loss": -1}[true.value])
    if entry.value == "draw":
        assert entry.distance is entry.distance_bounds is None
    else:
        least, most = entry.distance_bounds
        assert least <= true.distance <= most <= (most if depth is None else depth)
        assert entry.distance == (least if least == most else None)
        assert len(entry.pv) <= most
    for ply, move in enumerate(entry.pv):
        expected, found = truth(board) if ply else true, truth_of_move(board, move)
        assert move in board.moves() and found.value == expected.value
        if found.value == "win":
            assert ply + found.distance <= most
        if entry.distance is not None:
            assert found.distance == entry.distance - ply
        board = board.play(int(move))


def assured_rank(move):
    """The worst that a proven move can be."""
    least, most = move.distance_bounds or (None, None)
    return oracle.Verdict(move.value, most if move.value == "win" else least).rank()


def check_answer(board, result, depth, by_textbook):
    true = truth(board)
    check_entry(board, result, true, depth)
    assert result.best_move == result.pv[0] and result.proven == (result.value is not None)
    if result.proven:
        assert result.no_win_within is result.no_loss_within is None
    elif true.value != "draw":
        within = result.no_win_within if true.value == "win" else result.no_loss_within
        assert within < true.distance
    if result.distance_bounds:
        least, most = result.distance_bounds
        assert least <= truth_of_move(board, result.best_move).distance <= most
    if result.moves is None:
        return
    best = result.moves[0]
    assert sorted(move.move for move in result.moves) == board.moves()
    assert best.move == result.best_move
    for move in result.moves:
        check_entry(board, move, truth_of_move(board, move.move), depth)
        if result.proven and move.value:
            assert assured_rank(move) <= assured_rank(result)
    if not by_textbook:
        scores = [move.score for move in result.moves]
        assert scores == sorted(scores, reverse=True)
        assert (best.score, best.pv) == (result.score, result.pv)


def check_it_is_whole(board, result, request):
    """With no limit but a depth, all that lies within that is found."""
    depth = request["depth"]
    entries = [(move, truth_of_move(board, move.move)) for move in result.moves or ()]
    for entry, true in [(result, truth(board)), *entries]:
        if depth is None or (true.distance is not None and true.distance <= depth):
            assert entry.value == true.value
            assert entry.distance == true.distance or not request["distance"]
            assert entry.distance in (None, len(entry.pv))
    chosen = truth_of_move(board, result.best_move)
    if not result.proven and chosen.value == "loss":
        assert chosen.distance > result.no_loss_within


def unfinished_game(game, rng):
    """The positions of a game in which nobody takes a win, for as long as that can go on."""
    position, history = solver.Position(game, to_move=rng.choice("XO")), []
    while position:
        history.append(position)
        moves = rng.sample(position.legal_moves, len(position.legal_moves))
        threats = position.immediate_wins(oracle.OTHER[position.to_move])
        moves.sort(key=lambda move: move not in threats or bool(position.boards))
        position = next((after for after in map(position.play, moves) if not after.outcome), None)
    return history


def book_position(rng):
    """Of floors: the first player follows its book, and the other plays at random."""
    position = solver.Position("floors")
    for ply in range(rng.randint(1, 5)):
        chosen = rng.choice(position.legal_moves) if ply % 2 else solver.solve(position).best_move
        position = position.play(chosen)
    return oracle.parse(str(position))


def is_worth_asking(board, rng):
    """Long wins above all: the proof search finds them, and they have many ways to go wrong."""
    value, distance = truth(board)
    return (value == "win" and distance > 4) or (distance != 1 and rng.random() < 0.15)


def draw_position(game, rng):
    """Most are won or lost and have a threat to answer, since ties are then broken."""
    if game == "floors" and rng.random() < 0.2:
        return book_position(rng)
    most = GAMES[game][0]
    while True:
        cells = rng.randint(3, most if game == "cube" or rng.random() < 0.5 else min(most, 12))
        for position in unfinished_game(game, rng)[-cells:]:
            board = oracle.parse(str(position))
            threats = position.immediate_wins(oracle.OTHER[position.to_move])
            if len(board.open_cells()) > most:
                continue
            if rng.random() < 0.01:
                return board
            if set(threats) & set(position.legal_moves) and is_worth_asking(board, rng):
                return board


def draw_requests(board, rng):
    """Each depth near the true distance, where it decides what is proven, and then any."""
    distance = truth(board).distance or 4
    depths = [distance - 1, distance, distance + 1, distance + 2, rng.randint(0, 12), *[None] * 3]
    for depth in rng.sample(depths, len(depths)):
        request = {
            "depth": depth,
            "nodes": int(10 ** rng.uniform(0, 5)) if rng.random() < 0.3 else None,
            "time": 10 ** rng.uniform(-5, -2) if rng.random() < 0.1 else AMPLE,
            "all_moves": rng.random() < 0.3,
            "book": rng.random() < 0.7,
        }
        method = rng.choices(["solve", "play", "textbook"], [8, 2, 1])[0]
        if method == "textbook":
            request["algorithm"] = rng.choice(["minimax", "alphabeta"])
            request["nodes"] = request["nodes"] or 10**5
        if method != "play":
            request["distance"] = rng.random() < 0.3
        yield "play" if method == "play" else "solve", request


def try_position(game, seed, met):
    rng = random.Random(f"{game} {seed}")
    board, threads = draw_position(game, rng), rng.choice([1, 1, 2, 3])
    engine = solver.Engine(rng.choice([1, 16]), threads)
    for method, request in draw_requests(board, rng):
        # The table is empty, or holds what the last requests left, or a later position too.
        if rng.random() < 0.4:
            engine.clear()
        if rng.random() < 0.2:
            engine.solve(str(board.play(rng.choice(board.moves()))), nodes=10**5, distance=True)
        results, depth = [], request["depth"]
        getattr(engine, method)(str(board), progress=results.append, **request)
        try:
            for result in results:
                check_answer(board, result, depth, "algorithm" in request)
            if method == "solve" and request["nodes"] is None and request["time"] == AMPLE:
                check_it_is_whole(board, result, request)
        except AssertionError as error:
            error.add_note(f"seed {seed}: {method} {board} {request}, {threads} threads\n{result}")
            raise
        met.update([result.value or "unproven", f"{threads} threads"], interim=len(results) - 1)
        met.update(answers=1, withheld=abs(result.score) == 0.99, moves=len(result.moves or ()))
        met.update(inexact=bool(result.distance_bounds) and result.distance is None)
        met.update(long_enough_for_threads=threads > 1 and result.nodes > 25_000)


@pytest.mark.parametrize("game", GAMES)
def test_an_answer_keeps_every_promise(game):
    met, end = Counter(), time.monotonic() + SECONDS / len(GAMES)
    for seed in itertools.count():
        if seed >= GAMES[game][1] and time.monotonic() > end:
            break
        try_position(game, seed, met)
    print(f"\n{game}: {seed} positions; {dict(sorted(met.items()))}")
    assert met["win"] and met["unproven"]


def test_a_block_that_wins_past_the_horizon_is_not_the_best_move():
    board = oracle.parse(
        "ultimate-open:..X.XXO.O/OX.OOXOXO/.XXXOOXXO/.OOOXXXOX/XXOXOXXXO/OOOXOOXXO/OXOOOXXOO/"
        ".XOOOXOXO/XOXXXXXOX:O:-"
    )
    result = solver.solve(str(board), depth=6)
    assert (result.value, str(result.best_move)) == ("win", "1-8")
    check_answer(board, result, 6, False)


@pytest.mark.parametrize("game", ["floors", "qubic"])
def test_a_book_obeys_the_depth(game):
    result = solver.solve(game, depth=5, all_moves=True)
    assert (result.value, result.no_win_within, result.no_loss_within) == (None, 5, 5)
    assert (result.score, result.depth) == (0.99, 5) and len(result.pv) <= 5
    assert not any(move.value for move in result.moves)


def test_bisecting_by_depth_finds_the_shortest_win():
    assert [solver.solve("floors", depth=depth).distance for depth in (18, 19)] == [None, 19]
    cells = [[1, 0, 0, 0, 0, 0, 0, 2, 0]]  # X wins in 5
    assert [solver.solve_many(cells, depth=depth).distance[0] for depth in (4, 5)] == [-1, 5]


def test_an_answer_says_what_it_knows_short_of_a_distance(ttt):
    assert solver.solve("qubic").distance_bounds == (7, 63)
    assert "X wins in 7 to 63 plies" in ttt("qubic").stdout
    shallow = ttt("qubic", "--depth", 7).stdout
    assert "+0.99" in shallow and "no win within 7 plies" in shallow and "X wins" not in shallow


def test_a_book_win_that_cannot_outlast_the_depth_needs_no_search():
    result = solver.solve("qubic", depth=63, nodes=10**6)
    assert (result.value, result.pv) == ("win", solver.solve("qubic").pv)


def test_an_estimate_does_not_walk_into_a_loss_that_the_depth_shows():
    position = solver.Position("5x5k4:.XOO./X..X./..X.O/....X/O....:O")
    result = solver.solve(position, depth=6)
    assert (result.value, result.no_loss_within) == (None, 6)
    assert solver.solve(position.play(result.best_move), depth=5).value != "win"


def test_mirrored_boards_with_other_owners_are_no_twins():
    position = (
        "ultimate-open:OOOXXXOOX=X/OOOOOOXXX=X/OOOXXXXOO=O/.O.XXOXOX/OXOX.X.O./.O.OXXXOX/"
        "OXXO.XXXO/OXO.O.XOX/XXOX.OOXX:O:5"
    )
    assert {str(solver.player("best", seed=seed).choose(position)) for seed in range(8)} == {"5-9"}
