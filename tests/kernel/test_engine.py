"""Limits, stopping, threads of the caller's, the books and the two CPU paths."""

import importlib.util
import math
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import oracle
import pytest

import solver
from solver import _kernel, _shipped


def timeless(result):
    return {**result.to_dict(), "seconds": 0}


@pytest.mark.parametrize("game", solver.GAMES)
@pytest.mark.parametrize("limit", [{"nodes": 0}, {"nodes": 7}, {"depth": 0}, {"time": 0}])
def test_any_limit_gives_a_move_and_no_value(game, limit):
    result = solver.solve(game, book=False, all_moves=True, **limit)
    assert result.best_move in result.position.legal_moves
    assert (result.value, result.proven, result.distance) == (None, False, None)
    assert len(result.moves) == len(result.position.legal_moves)


@pytest.mark.parametrize("game", ["floors", "qubic", "ultimate", "ultimate-count"])
def test_an_unproven_best_move_is_never_a_proven_loss(game):
    for seed in range(20):
        for board in oracle.random_game(game, seed)[-16:-1:3]:
            for nodes in (0, 100, 2000):
                result = solver.solve(str(board), nodes=nodes, all_moves=True, book=False)
                assert result.value == "loss" or result.moves[0].value != "loss"


def test_a_short_search_estimates_every_move_and_twins_alike():
    scores = {
        row.move: row.score
        for row in solver.solve("qubic", book=False, nodes=96_000, all_moves=True).moves[1:]
    }  # the best has the score of the position, which was searched deeper
    assert len(set(scores.values())) == 2  # a first move is on seven lines or on four
    assert len({scores[corner] for corner in {0, 3, 12, 15, 48, 51, 60, 63} & scores.keys()}) == 1


@pytest.mark.parametrize("game", solver.GAMES)
def test_lines_are_legal_wherever_the_search_stops(game):
    rng, engine = random.Random(0), solver.Engine()
    for seed in range(12):
        for board in oracle.random_game(game, seed)[:-1:3]:
            search = rng.choice([engine.play, engine.solve])
            result = search(str(board), nodes=rng.randrange(6000))
            assert result.position.play(*result.pv) != result.position
            assert result.proven or abs(result.score) < 1


@pytest.mark.parametrize("game", ["floors", "qubic", "ultimate"])
@pytest.mark.parametrize("limit", [{"nodes": 300_000}, {"depth": 5}])
def test_a_node_or_depth_limit_repeats(game, limit):
    first = solver.solve(game, book=False, **limit)
    engine = solver.Engine()
    engine.solve(game, book=False, nodes=400_000)
    engine.clear()
    watched = engine.solve(game, book=False, progress=lambda _: None, **limit)
    assert timeless(watched) == timeless(first)


@pytest.mark.parametrize("game", ["ultimate", "ultimate-count"])
def test_clear_forgets_what_the_playing_search_learned(game):
    engine = solver.Engine()
    first = engine.play(game, nodes=100_000)
    engine.clear()
    assert timeless(engine.play(game, nodes=100_000)) == timeless(first)


@pytest.mark.parametrize("game", ["ultimate", "ultimate-count"])
def test_the_playing_search_gains_from_more_nodes(game):
    points = 0
    for seed in range(15):
        for strong in "XO":
            position = solver.Position(str(oracle.random_game(game, seed)[4]))
            engines = {side: solver.Engine() for side in "XO"}
            while not position.outcome:
                nodes = 10_000 if position.to_move == strong else 300
                move = engines[position.to_move].play(position, nodes=nodes).best_move
                position = position.play(move)
            points += (position.outcome == strong) + (position.outcome == "draw") / 2
    assert points >= 24


@pytest.mark.parametrize(
    "bad",
    [
        {"time": -1},
        {"time": math.nan},
        {"time": "1"},
        {"nodes": -1},
        {"nodes": 1.5},
        {"depth": math.nan},
        {"memory": 0},
        {"memory": 1 << 40},
        {"threads": 0},
        {"threads": 257},
        {"algorithm": "magic"},
    ],
)
def test_bad_limits_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        solver.solve("classic", **bad)


@pytest.mark.parametrize("threads", [1, 2])
def test_stop_and_cancel(threads):
    engine, cancel = solver.Engine(threads=threads), threading.Event()
    for halt in (engine.stop, cancel.set):
        result = engine.solve("ultimate", time=120, cancel=cancel, progress=lambda _, h=halt: h())
        assert result.best_move and not result.proven


def test_ctrl_c_hands_over_the_best_so_far_and_leaves_the_engine_usable():
    engine, seen = solver.Engine(), []

    def interrupt_once(result):
        seen.append(result)
        if len(seen) == 1:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        engine.solve("ultimate", time=120, progress=interrupt_once)
    assert len(seen) == 2 and seen[-1].best_move
    assert engine.solve("cube").distance == 7


def test_an_engine_refuses_a_second_search_at_once():
    engine = solver.Engine()
    with pytest.raises(RuntimeError, match="already searching"):
        engine.solve("ultimate", time=120, progress=lambda _: engine.solve("classic"))
    assert engine.solve("classic").value == "draw"


def test_two_threads_solve_at_once():
    """Each search ends only once it has seen that the other is running."""
    both = threading.Barrier(2, timeout=60)

    def search(game):
        cancel = threading.Event()

        def meet(_):
            if not cancel.is_set():
                both.wait()
                cancel.set()

        return solver.solve(game, time=120, progress=meet, cancel=cancel)

    with ThreadPoolExecutor(2) as pool:
        assert all(result.nodes for result in pool.map(search, ["ultimate", "ultimate-count"]))


def test_results_are_values():
    result = solver.solve("classic", all_moves=True)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(AttributeError):
        result.value = "win"


@pytest.mark.parametrize("game", ["cube", "floors", "qubic"])
def test_with_the_books_every_move_of_the_first_player_is_quickly_proven(game):
    rng = random.Random(0)
    for _ in range(15):
        position = solver.Position(game, to_move=rng.choice("XO"))
        first = position.to_move
        while not position.outcome:
            result = solver.Engine().play(position, nodes=2_000_000)
            assert result.value == "win", position
            position = position.play(result.best_move)
            if not position.outcome:
                reply = solver.solve(position, nodes=3000, book=False).best_move
                position = position.play(rng.choice([reply, rng.choice(position.legal_moves)]))
        assert position.outcome == first


def test_a_line_goes_on_through_the_book():
    result = solver.solve("qubic")
    assert len(result.pv) > 2
    for plies in range(1, len(result.pv)):
        value = solver.solve(result.position.play(*result.pv[:plies])).value
        assert value == ("loss" if plies % 2 else "win")


def test_the_floors_book_agrees_with_the_search():
    engine = solver.Engine()
    position = solver.Position("floors")
    opened = position.play(solver.solve(position).best_move)
    for each in [position, opened, *map(opened.play, opened.legal_moves)]:
        booked = solver.solve(each)
        assert booked.distance == engine.solve(each, book=False).distance
        assert engine.solve(each.play(booked.best_move), book=False).distance == booked.distance - 1


def test_a_damaged_data_file_is_refused(tmp_path):
    path = tmp_path / "qubic.book"
    path.write_bytes(_shipped.pack(_shipped.BOOK_MAGIC, bytes(19))[:-1] + b"\1")
    with pytest.raises(OSError, match="damaged"):
        _shipped.read(str(path), _shipped.BOOK_MAGIC)


@pytest.mark.skipif(
    not os.environ.get("KERNELS") and not importlib.util.find_spec("solver._kernel_portable"),
    reason="after an edit, make builds one CPU path",
)
def test_all_cpu_paths_give_the_same_answers():
    script = """
import solver
print(solver.cpu_path())
for game in solver.GAMES:
    result = solver.solve(game, nodes=200_000, book=False, all_moves=True)
    print({**result.to_dict(), "seconds": 0}, solver.perft(game, 4))
for game in ("ultimate-count", "gomoku-exact"):
    print({**solver.Engine().play(game, nodes=50_000).to_dict(), "seconds": 0})
"""
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "TTT_SOLVER_CPU": path}, text=True
        ).splitlines()
        for path in dict.fromkeys(["portable", "avx2", solver.cpu_path()])
    ]
    assert outputs[0][0] == "portable"
    assert all(output[1:] == outputs[0][1:] for output in outputs)


def test_assertions_are_on_just_where_they_were_asked_for():
    assert (
        bool(os.environ.get("TTT_SOLVER_DEBUG") or os.environ.get("DEBUG"))
        == _kernel.HAS_ASSERTIONS
    )
