import random
from types import SimpleNamespace

import oracle
import pytest

from solver.protocols import codingame


def by_row_and_column(board):
    """The legal cells by CodinGame's names, worked out from the grid's side."""
    if board.game == "classic":
        grid = {(row, col): row * 3 + col for row in range(3) for col in range(3)}
    else:
        grid = {
            (row, col): (row // 3 * 3 + col // 3) * 9 + row % 3 * 3 + col % 3
            for row in range(9)
            for col in range(9)
        }
    legal = board.moves()
    return {f"{row} {col}": cell for (row, col), cell in grid.items() if cell in legal}


@pytest.mark.parametrize("game", codingame.GAMES)
@pytest.mark.parametrize("side", "XO")
def test_a_whole_game_against_random_moves(engine, game, side):
    bot, dice = engine(f"--game {game} --protocol codingame"), random.Random(2)
    board, last = oracle.start(game, "X"), "-1 -1"
    while not board.outcome():
        legal = by_row_and_column(board)
        if board.to_move == side:
            bot.send(last, len(legal), *dice.sample(list(legal), len(legal)))
            last = bot.read()
        else:
            last = dice.choice(list(legal))
        board = board.play(legal[last])
    assert board.outcome() in (side, "draw")
    bot.process.stdin.close()
    assert bot.process.wait() == 0


@pytest.mark.parametrize(("idle", "first_budget"), [(5.0, 0.9), (0.0, 0.7)])
def test_the_clock_runs_from_a_turns_first_line(monkeypatch, capsys, idle, first_budget):
    """Start-up takes 0.2 s, which counts only if the first turn did not have to be waited for."""
    clock, budgets = SimpleNamespace(now=0.2), []

    def lines():
        clock.now += idle
        yield from ("-1 -1", "2", "0 0", "1 1")
        clock.now += 3
        yield "2 2"
        clock.now += 0.02
        yield from ("2", "0 1", "1 1")

    def play(position, time):
        budgets.append(time)
        return SimpleNamespace(best_move=position.legal_moves[0])

    monkeypatch.setattr(codingame, "monotonic", lambda: clock.now)
    monkeypatch.setattr(codingame.gc, "freeze", lambda: None)
    codingame.serve("classic", SimpleNamespace(play=play), lines(), launched=0.0)
    assert budgets == pytest.approx([first_budget, 0.07])
    assert capsys.readouterr().out == "0 0\n0 1\n"


def test_only_a_listed_move_is_played(ttt):
    done = ttt("engine", "--game", "classic", "--protocol", "codingame", stdin="1 1\n1\n0 1\n")
    assert done.stdout == "0 1\n"


@pytest.mark.parametrize(
    ("game", "stdin", "cause"),
    [
        ("qubic", "", "classic and ultimate-count"),
        ("classic", "hello\n", "'hello'"),
        ("classic", "4 4\n", "'4 4'"),
        ("classic", "-1 -1\n81\n", "number of legal moves"),
        ("classic", "-1 -1\n2\n0 0\n", "middle of a turn"),
        ("classic", "1 1\n1\n1 1\n", "'1 1'"),
        pytest.param("classic", "1" * 100_000, "64 KiB", id="long line"),
    ],
)
def test_bad_input_is_one_line_and_status_2(ttt, game, stdin, cause):
    done = ttt("engine", "--game", game, "--protocol", "codingame", stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
