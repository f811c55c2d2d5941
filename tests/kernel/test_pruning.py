"""Each shortcut of the proof search, on positions deep enough to use it, against searches that
have none: the textbook alpha-beta, and the proof checker, which has rules of its own.

In qubic these exercise threat sequences with counter-threats, relevance zones, dead cells and the
Erdos-Selfridge criterion, which floors uses too; in ultimate, dead lines, guarded boards, traps,
merged boards and dominated moves.
"""

import functools
import random
from collections import Counter

import pytest

import solver
from solver import _kernel, _shipped

SETUPS = [(1, 256), (1, 1), (3, 1)]


def tiny_engine(threads=1):
    """An engine whose table never grows past 2,048 entries."""
    engine = solver.Engine(threads=threads)
    engine._searcher = _kernel.Searcher(1 << 15, threads, _shipped.load)
    return engine


def open_cells(position):
    closed = position.boards or [None] * 9
    return sum(mark == "." and not closed[cell // 9] for cell, mark in enumerate(position.cells))


def quiet_position(game, cells, rng):
    """Random moves that give neither side a win in one, so that no value is obvious."""
    while True:
        position = solver.Position(game, to_move=rng.choice("XO"))
        while position and open_cells(position) > cells:
            moves = rng.sample(position.legal_moves, len(position.legal_moves))
            quiet = (
                after
                for after in map(position.play, moves)
                if not (after.outcome or after.immediate_wins("X") or after.immediate_wins("O"))
            )
            position = next(quiet, None)
        if position:
            return position


@functools.cache
def labelled(game, cells, count):
    rng = random.Random(game)
    positions = [quiet_position(game, cells, rng) for _ in range(count)]
    return [(p, solver.solve(p, algorithm="alphabeta", time=600).value) for p in positions]


def check_against_textbook(engine, rows):
    for position, value in rows:
        result = engine.solve(position, time=600, book=False)
        assert result.value == value, position
        after = engine.solve(position.play(result.best_move), time=600, book=False)
        assert after.score == -result.score, position


@pytest.mark.parametrize(("threads", "memory"), SETUPS)
@pytest.mark.parametrize(
    ("game", "cells"), [("floors", 12), ("qubic", 13), ("ultimate", 20), ("ultimate-count", 20)]
)
def test_against_textbook_alpha_beta(game, cells, threads, memory):
    rows = labelled(game, cells, 100)
    assert len(Counter(value for _, value in rows)) >= (2 if game == "qubic" else 3)
    check_against_textbook(solver.Engine(memory, threads), rows)
    check_against_textbook(tiny_engine(threads), rows)


@pytest.mark.parametrize(("threads", "memory"), SETUPS)
def test_threat_proofs_agree_with_the_exact_search(threads, memory):
    """Below the plies that are left, a depth limit keeps the proof search and its threats out."""
    rng, engine, values = random.Random(1), solver.Engine(memory, threads), Counter()
    for _ in range(150):
        position = quiet_position("qubic", rng.randrange(16, 23), rng)
        plain = solver.solve(position, depth=open_cells(position) - 1)
        proof = engine.solve(position, time=600)
        assert proof.value == plain.value or (plain.value is None and proof.value == "draw")
        values[proof.value] += 1
    assert values.keys() == {"win", "draw", "loss"}


@pytest.mark.parametrize(("game", "count"), [("ultimate", 600), ("ultimate-count", 150)])
def test_ultimate_proofs_agree_with_the_exact_search(game, count):
    """Several boards are closed by now, so guards and traps end many of the proofs' lines."""
    rng, engine, plain, values = random.Random(6), solver.Engine(), solver.Engine(), Counter()
    for _ in range(count):
        position = quiet_position(game, rng.randrange(16, 27), rng)
        plies = open_cells(position)
        exact = plain.solve(position, depth=plies - 1).value
        proof = engine.solve(position, time=600).value
        if exact is None and proof != "draw":
            assert solver.solve(position, distance=True, time=600).distance == plies, position
        else:
            assert proof == (exact or "draw"), position
        values[proof] += 1
    assert values.keys() == {"win", "draw", "loss"}


@pytest.mark.parametrize("memory", [3, 23])
def test_a_table_that_grows_during_a_proof(memory):
    rng, compared = random.Random(7), 0
    while compared < 2:
        position = quiet_position("ultimate", 48, rng)
        steady = solver.solve(position, nodes=600_000, memory=2)
        if steady.proven and steady.nodes > 200_000:
            compared += 1
            assert solver.Engine(memory).solve(position, time=600).value == steady.value


@pytest.mark.parametrize(("game", "cells"), [("qubic", 52), ("qubic", 44), ("ultimate", 32)])
def test_the_checker_agrees(game, cells, tmp_path):
    rng = random.Random(cells)
    for index in range(8):
        position, path = quiet_position(game, cells, rng), tmp_path / f"{index}.proof"
        solver.prove(position, path)
        assert solver.verify(path).value == solver.solve(position, time=600, book=False).value


@pytest.mark.parametrize(
    ("game", "cells", "least_nodes"),
    [("floors", 24, 40_000), ("qubic", 56, 60_000), ("ultimate", 48, 60_000)],
)
def test_threads_agree_with_one_thread(game, cells, least_nodes):
    """The searches are long enough for the other threads to start, and overflow the table."""
    rng, compared, cramped_proofs = random.Random(2), 0, 0
    while compared < 5:
        position = quiet_position(game, cells, rng)
        alone = solver.solve(position, nodes=600_000, book=False)
        if alone.proven and alone.nodes > least_nodes:
            compared += 1
            for engine in (solver.Engine(1, 4), solver.Engine(64, 2)):
                shared = engine.solve(position, time=600, book=False)
                assert (shared.value, shared.distance) == (alone.value, alone.distance)
            cramped = tiny_engine(2).solve(position, nodes=3 * 10**6, book=False).value
            cramped_proofs += cramped is not None
            assert cramped in (alone.value, None)
    assert cramped_proofs >= 2


@pytest.mark.parametrize("game", ["floors", "qubic", "ultimate"])
def test_threads_share_a_crowded_table(game):
    """Short enough for ThreadSanitizer, and it starts threads in each of the three searches."""
    engine = tiny_engine(threads=3)
    for search in (engine.solve, engine.play):
        result = search(game, nodes=200_000, book=False, progress=lambda _: None)
        assert result.value in (None, "win") and result.nodes > 100_000
        assert result.position.play(*result.pv) != result.position


def test_a_full_table_is_never_stuck():
    rng = random.Random(3)
    for game, cells in [("floors", 20), ("qubic", 50), ("ultimate", 38)] * 4:
        position = quiet_position(game, cells, rng)
        assert tiny_engine().solve(position, time=600).value == solver.solve(position).value


@pytest.mark.parametrize(
    ("game", "cells"),
    [("classic", 7), ("cube", 25), ("floors", 20), ("qubic", 55), ("ultimate", 30)],
)
def test_symmetric_twins(game, cells):
    rng, engine = random.Random(4), solver.Engine()
    index = solver.GAMES.index(game)
    images = _kernel.symmetries(index)
    lines = {frozenset(line) for line in _kernel.lines(index)}
    assert len(set(images)) == {"cube": 48, "floors": 48, "qubic": 192}.get(game, 8)
    for image in images:
        assert {frozenset(image[cell] for cell in line) for line in lines} == lines
    for _ in range(5):
        position = quiet_position(game, cells, rng)
        fresh = solver.solve(position, time=600, book=False)
        for image in rng.sample(images, 4):
            marks = "".join(mark for _, mark in sorted(zip(image, position.cells, strict=True)))
            forced = position.forced_board
            board = {"board": -1 if forced is None else image[9 * forced] // 9}
            twin = solver.Position(
                marks, game=game, to_move=position.to_move, **(board if position.boards else {})
            )
            result = engine.solve(twin, time=600, book=False)
            assert (result.value, result.distance) == (fresh.value, fresh.distance)


@pytest.mark.parametrize(
    ("game", "cells"), [("floors", 21), ("qubic", 52), ("ultimate", 36), ("ultimate-count", 34)]
)
def test_stopped_searches_leave_nothing_false_in_the_table(game, cells):
    rng = random.Random(5)
    for _ in range(10):
        position, engine = quiet_position(game, cells, rng), solver.Engine()
        truth = solver.solve(position, time=600, book=False)
        for _ in range(25):
            nodes = rng.randrange(1 + truth.nodes // 8)
            result = engine.solve(position, nodes=nodes, book=False, all_moves=rng.random() < 0.3)
            assert result.nodes <= nodes
            assert result.value in (truth.value, None)
            assert position.play(*result.pv) != position
        final = engine.solve(position, time=600, book=False)
        assert (final.value, final.distance) == (truth.value, truth.distance)
