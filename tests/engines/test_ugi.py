import math
import random
import re

import oracle
import pytest

import solver
from solver.protocols.ugi import Session
from solver.protocols.ugi_limits import limits_for, read_go

HARD = "position startpos moves 1-2 2-3"  # in ultimate, where no search can finish


def test_the_handshake(engine):
    ugi = engine("--game qubic")
    ugi.send("ugi")
    lines = ugi.until("ugiok")
    assert lines[0].startswith("id name ttt-solver")
    assert lines[1].startswith("id author ")
    assert "option name OwnBook type check default false" in lines
    options = ("hash value 8", "THREADS value 2", "OwnBook value True", "MoveOverhead value 20")
    ugi.send(*(f"setoption name {option}" for option in options), "uginewgame", "isready", "ugi")
    assert ugi.read() == "readyok"
    assert re.findall(r"default (\w+)", " ".join(ugi.until("ugiok"))) == [
        "8",
        "2",
        "true",
        "20",
        "1",
    ]


def test_multipv(engine):
    ugi = engine("--game ultimate")
    ugi.send("setoption name MultiPV value 3", HARD, "go nodes 30000")
    *_, first, second, third, last = (line.split() for line in ugi.until("bestmove"))
    lines = first, second, third
    assert [line[line.index("multipv") + 1] for line in lines] == ["1", "2", "3"]
    moves = [line[line.index("pv") + 1] for line in lines]
    scores = [int(line[line.index("cp") + 1]) for line in lines]
    assert (len(set(moves)), moves[0], scores) == (3, last[1], sorted(scores, reverse=True))


@pytest.mark.parametrize("game", solver.GAMES)
def test_a_whole_game_against_random_moves(engine, game):
    ugi, dice = engine(f"--game {game}"), random.Random(1)
    board, moves = oracle.start(game, "X"), []
    while not board.outcome():
        assert ugi.query("p1turn") == str(board.to_move == "X").lower()
        assert (ugi.query("gameover"), ugi.query("result")) == ("false", "none")
        legal = {board.name(cell): cell for cell in board.moves()}
        moves.append(ugi.go("nodes 20000") if board.to_move == "X" else dice.choice(list(legal)))
        board = board.play(legal[moves[-1]])
        ugi.send(f"position startpos moves {' '.join(moves)}")
    assert board.outcome() != "O"
    assert ugi.query("gameover") == "true"
    assert ugi.query("result") == {"X": "p1win", "draw": "draw"}[board.outcome()]
    assert ugi.go("depth 1") == "none"


def test_every_kind_of_go(engine):
    ugi = engine("--game ultimate")
    ugi.send(HARD)
    clocks = ("p1time 300 p2time 1 p1inc 10 p2inc 0", "p1time -5 p2time 9", "movetime 1")
    for limits in ("depth 0", "depth 3", "nodes 1", "depth 999 nodes 50", *clocks):
        ugi.send(f"go {limits}")
        *_, info, best = ugi.until("bestmove")
        assert re.fullmatch(r"bestmove 3-\d", best)
        assert re.fullmatch(r"info depth \d+ score cp -?\d+ nodes \d+ time \d+ nps \d+ pv .+", info)


@pytest.mark.parametrize(
    ("position", "score", "best"),
    [
        ("classic:.X./.O./OXX:O", "mate 1", "A3"),
        ("classic:.X./.../...:O moves B1 B2", "mate -4", "C2"),
        ("X.. .X. ..O moves A3", "cp 0", "B3"),
    ],
)
def test_proven_scores(engine, position, score, best):
    ugi = engine("--game classic")
    ugi.send(f"position fen {position}", "go movetime 60000")
    *_, info, last = ugi.until("bestmove")
    assert f"score {score} " in info
    assert last == f"bestmove {best}"


def test_the_result_names_o_as_player_two(engine):
    ugi = engine("--game classic")
    ugi.send("position fen classic:.X./.O./OXX:O moves A3")
    assert ugi.query("result") == "p2win"
    ugi.send("uginewgame")
    assert ugi.query("result") == "none"


def test_isready_and_stop_during_a_search(engine):
    ugi = engine("--game ultimate")
    for _ in range(20):
        ugi.send(HARD, "go infinite", "isready")
        assert not any(line.startswith("bestmove") for line in ugi.until("readyok"))
        ugi.send("stop", "stop", "isready")
        assert sum(line.startswith("bestmove 3-") for line in ugi.until("readyok")) == 1


@pytest.mark.parametrize("ending", ["quit\n", "", "go infinite\nquit\n"])
def test_quit_and_the_end_of_input_finish_the_search(ttt, ending):
    done = ttt("engine", "--game", "ultimate", stdin=f"{HARD}\ngo infinite\n{ending}")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("bestmove 3-") == 1 + ending.count("go")


def test_a_malformed_line_gets_one_info_string_and_changes_nothing(engine):
    ugi = engine("--game classic")
    ugi.send("\ufeffposition startpos moves B2\r", "", "  ")
    for line in (
        "hello",
        "x" * 200_000,
        "query",
        "query weather",
        "setoption name Hash",
        "setoption name Hash value -1",
        "setoption name Hash value 999999999",
        "setoption name Threads value 0",
        "setoption name OwnBook value maybe",
        "setoption name MoveOverhead value 5001",
        "setoption name Colour value red",
    ):
        ugi.send(line, "isready")
        complaint, _ = ugi.until("readyok")
        assert complaint.startswith("info string ")
        assert ugi.query("p1turn") == "false"


def test_after_a_refused_position_the_game_is_over_without_a_result(engine):
    ugi = engine("--game classic")
    for line in (
        "position",
        "position fen",
        "position startpos B2",
        "position fen XXXXXXXXX",
        "position fen qubic",
        "position startpos moves A1 B2 A1",
        "position startpos moves Z9",
        "position startpos moves" + " A1" * 30_000,
    ):
        ugi.send("position startpos moves B2")
        assert ugi.query("gameover") == "false"
        ugi.send(line, "isready")
        complaint, _ = ugi.until("readyok")
        assert complaint.startswith("info string ")
        assert (ugi.query("gameover"), ugi.query("result")) == ("true", "none")
        assert ugi.go("depth 1") == "none"


@pytest.mark.parametrize("limits", ["movetime", "depth -1", "nodes many", "depth 2 movestogo 9"])
def test_a_malformed_go_is_still_answered(engine, limits):
    ugi = engine("--game ultimate")
    ugi.send(HARD, f"go {limits}")
    lines = ugi.until("bestmove")
    assert lines[0].startswith("info string ")
    assert lines[-1].startswith("bestmove 3-")


def test_a_search_that_fails_still_gives_a_move(monkeypatch, capsys):
    def fail(*args, **limits):
        raise MemoryError

    session = Session("classic", memory=1, threads=1)
    monkeypatch.setattr(solver.Engine, "play", fail)
    session.serve(["position startpos moves A1", "go depth 1"])
    complaint, best = capsys.readouterr().out.splitlines()
    assert (complaint.startswith("info string out of memory"), best) == (True, "bestmove A2")


def budget(position, go):
    return limits_for(position, read_go(go.split())[0], overhead=0.005).seconds


def test_time_budgets():
    start = solver.Position("ultimate")
    assert budget(start, "movetime 100") == pytest.approx(0.095)
    assert budget(start, "depth 3") == budget(start, "infinite") == math.inf
    assert budget(start, "") == 1
    assert budget(start, "p1time 1 p2time 9000") == 0 < budget(start.play(0), "p1time 1 p2time 900")
    assert budget(start, "p1time 100 p2time 100 p1inc 5000 p2inc 5000") < 0.05


@pytest.mark.parametrize("increment", [0, 100])
def test_a_clock_lasts_through_the_longest_game_and_is_mostly_used(increment):
    boards = max((oracle.random_game("ultimate", seed) for seed in range(20)), key=len)
    left = 10_000
    for board in boards[:-1:2]:
        go = f"p1time {left} p2time {left} p1inc {increment} p2inc {increment}"
        spent = budget(solver.Position(str(board)), go)
        left -= math.ceil(spent * 1000) + 5
        assert left > 0
        left += increment
    assert left < 2000
