"""Puzzles against the oracle, and the command that prints them."""

import json
import re
import signal
import subprocess
import sys
import warnings
from functools import cache

import oracle
import pytest

import solver
from solver import _puzzles


@cache
def wins_within(board, side, moves):
    """Whether `side` can force a win with so many more moves of its own."""
    if board.outcome():
        return board.outcome() == side
    children = map(board.play, board.moves())
    if board.to_move != side:
        return all(wins_within(child, side, moves) for child in children)
    return moves > 0 and any(wins_within(child, side, moves - 1) for child in children)


def answer_to(board, moves):
    """The one winning move, if the board is a puzzle."""
    side = board.to_move
    if wins_within(board, side, moves - 1):
        return None
    winning = [cell for cell in board.moves() if wins_within(board.play(cell), side, moves - 1)]
    return winning[0] if len(winning) == 1 else None


def form(game, cells):
    return min("".join(cells[cell] for cell in image) for image in solver.symmetries(game))


def check_line(puzzle):
    board = oracle.parse(str(puzzle.position))
    winner = board.to_move
    assert board.cells.count("X") - board.cells.count("O") == (winner == "O")
    for cell in puzzle.solution:
        assert cell in board.moves()
        board = board.play(cell)
    assert board.outcome() == winner and len(puzzle.solution[::2]) == puzzle.win_in


@pytest.mark.parametrize("game", ["classic", "classic-misere", "1x7k3"])
@pytest.mark.parametrize("win_in", [1, 2, 3, 4, 5])
def test_a_tiny_game_gives_all_that_exist_and_says_how_many(game, win_in):
    wanted, layer = set(), {oracle.start(game)}
    while layer:
        wanted |= {form(game, b.cells) for b in layer if answer_to(b, win_in) is not None}
        layer = {board.play(cell) for board in layer for cell in board.moves()}
    amount = f"only {len(wanted)}" if wanted else "no"
    with pytest.warns(UserWarning, match=f"^{game} has {amount} puzzles? with a win in {win_in}$"):
        found = solver.puzzles(game, win_in=win_in, count=10**6)
    assert sorted(form(game, puzzle.position.cells) for puzzle in found) == sorted(wanted)
    for puzzle in found:
        assert answer_to(oracle.parse(str(puzzle.position)), win_in) == puzzle.solution[0]
        check_line(puzzle)


@pytest.mark.parametrize(
    ("game", "win_in", "count"),
    [
        *[("cube", 2, 3), ("floors", 2, 4), ("4x4k3", 2, 6), ("4x4k3-misere", 3, 3)],
        *[("qubic", 1, 3), ("5x5k4", 2, 2), ("2x11k4", 2, 2), ("ultimate", 2, 3)],
        *[("ultimate-count", 1, 12), ("ultimate-count", 2, 4), ("ultimate-open", 2, 3)],
    ],
)
def test_each_puzzle_of_a_larger_game_agrees_with_the_oracle(game, win_in, count):
    found = solver.puzzles(game, win_in=win_in, count=count, seed=1)
    assert len({form(game, puzzle.position.cells) for puzzle in found}) == count
    for puzzle in found:
        assert answer_to(oracle.parse(str(puzzle.position)), win_in) == puzzle.solution[0]
        check_line(puzzle)


@pytest.mark.parametrize("game", ["qubic", "floors", "ultimate"])
def test_wins_in_three_agree_with_the_solver_and_a_seed_repeats_them(game):
    found = solver.puzzles(game, win_in=3, count=3, seed=2)
    assert found == solver.puzzles(game, win_in=3, count=3, seed=2)
    assert found != solver.puzzles(game, win_in=3, count=3, seed=3)
    for puzzle in found:
        result = solver.solve(puzzle.position, depth=5, all_moves=True, distance=True)
        winning = [(move.move, move.distance) for move in result.moves if move.value == "win"]
        assert winning == [(puzzle.solution[0], 5)]
        check_line(puzzle)


@pytest.mark.parametrize(("game", "win_in"), [("cube", 9), ("ultimate", 40), ("1x16k9", 1)])
def test_a_hunt_that_finds_too_few_ends(monkeypatch, game, win_in):
    monkeypatch.setattr(_puzzles, "_PATIENCE", 20_000)
    with pytest.warns(UserWarning, match=f"^found .* in {game}; a search can miss"):
        assert len(solver.puzzles(game, win_in=win_in, count=10**6, seed=1)) < 1000


def test_bad_numbers_are_refused():
    for bad in ({"win_in": 0}, {"count": 0}, {"seed": -1}, {"win_in": 1.5}):
        with pytest.raises(solver.InputError, match=next(iter(bad))):
            solver.puzzles("classic", **bad)
    with warnings.catch_warnings(record=True, action="always") as said:
        assert solver.puzzles("qubic", win_in=10**30) == []
    assert str(said[0].message).startswith("qubic has no puzzles")


def test_the_command_prints_json_and_a_worksheet_of_the_same_set(ttt, tmp_path):
    sheet = tmp_path / "sheet.html"
    done = ttt("puzzles", "classic", "--win-in", 3, "--count", 999, "--json", "--html", sheet)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.stderr == f"ttt-solve: classic has only {len(lines)} puzzles with a win in 3\n"
    questions, key = sheet.read_text().split("<section>")
    assert re.findall(r"<title>(classic:\S+)\.", questions) == [each["position"] for each in lines]
    assert re.findall(r"<li><b>(\w+)", key) == [each["solution"][0] for each in lines]
    assert (done.returncode, ttt("puzzles", "classic", "--win-in", 5).returncode) == (0, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_keeps_the_puzzles_found(tmp_path):
    sheet = tmp_path / "sheet.html"
    arguments = ["puzzles", "qubic", "--win-in", "3", "--count", "9999", "--json", "--html", sheet]
    with subprocess.Popen(
        [sys.executable, "-m", "solver", *arguments], stdout=subprocess.PIPE
    ) as p:
        first = json.loads(p.stdout.readline())
        p.send_signal(signal.SIGINT)
        p.communicate(timeout=30)
    assert p.returncode == 130 and first["position"] in sheet.read_text()
