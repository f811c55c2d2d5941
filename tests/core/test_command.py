"""`ttt-solve`, `perft` and `bench` through the real process: answers and bad input."""

import json
from xml.etree import ElementTree

import pytest

import solver
from solver.cli import COMMANDS, main


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_answer_for_a_person(ttt):
    done = ttt(".X./OX./...:O")
    assert (done.returncode, done.stderr) == (0, "")
    assert solver.draw(solver.Position(".X./OX./...:O")) in done.stdout
    assert "O to move. X wins in 4 plies.\nBest move: C2\nLine: C2 " in done.stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["XXXOO...."], "The game is over: X has won."),
        (["XOX/XOO/OXX"], "The game is over: it is a draw."),
        (["XX.OO....", "--all"], "X wins in 1 ply."),
        (["classic", "--algorithm", "minimax"], "Nodes: 549,946"),
        (["classic", "--algorithm", "alphabeta"], "Nodes: 18,297"),
        (["ultimate", "--nodes", "1000"], "Not proven: the estimate for X is"),
    ],
)
def test_verdicts(ttt, args, words):
    assert words in ttt(*args).stdout


def test_json(ttt):
    [answer] = objects(ttt("--json", "--all", "XO./XX./OO."))
    assert list(answer) == [
        *("position", "game", "to_move", "outcome", "value", "proven", "distance"),
        *("distance_bounds", "no_win_within", "no_loss_within", "best_move"),
        *("cell", "pv", "pv_cells", "score", "depth", "nodes", "seconds", "moves"),
    ]
    assert (answer["value"], answer["distance"], answer["moves"][-1]["move"]) == ("win", 1, "A3")


@pytest.mark.parametrize(
    ("args", "positions"),
    [
        (["----X----", "---------"], ["classic:.../.X./...:O", "classic:.../.../...:X"]),
        (["--x------", "--all", "-x-o-----"], ["classic:..X/.../...:O", "classic:.X./O../...:X"]),
        (["--", "----X----"], ["classic:.../.X./...:O"]),
        (["classic", "--moves", "b2, A1"], ["classic:O../.X./...:X"]),
        (["classic", "--moves", "2,2 1 1", "--notation", "standard"], ["classic:O../.X./...:X"]),
        (["." * 27, "--game", "Floors"], ["floors:........./........./.........:X"]),
    ],
)
def test_arguments(ttt, args, positions):
    done = ttt("--json", "--nodes", "100", *args)
    assert [answer["position"] for answer in objects(done)] == positions


def test_a_bad_line_among_several_is_answered_in_its_place(ttt):
    lines = ["\ufeffX...O....", "", "XX.......", "X" * 200_000, " " * 9, "cube"]
    done = ttt("--json", "-", stdin="\r\n".join(lines))
    first, bad, long, spaces, cube = objects(done)
    assert done.returncode == 2
    assert (first["value"], spaces["value"], cube["value"]) == ("draw", "draw", "win")
    assert (bad["input"], bad["line"], long["line"]) == ("XX.......", 3, 4)
    assert "64 KiB" in long["error"]
    assert done.stderr.splitlines() == [
        f"ttt-solve: line {each['line']}: {each['error']}" for each in (bad, long)
    ]


def test_a_node_limit_gives_the_same_answer_whatever_came_before(ttt):
    first, second = objects(ttt("--json", "--nodes", "20000", "ultimate", "ultimate"))
    assert first | {"seconds": 0} == second | {"seconds": 0}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "give a position"),
        (["--json", "X...O..."], "8 cells"),
        (["---Z-----"], "unknown character 'Z'"),
        (["classic", "--moves", "B2 B2"], "taken by X"),
        (["classic", "--moves", "2"], "cannot read the move"),
        (["classic", "--game", "chess"], "--game"),
        (["classic", "--jsno"], "--jsno"),
        (["classic", "--time", "-1"], "--time"),
        (["classic", "--time", "nan"], "--time"),
        (["classic", "--nodes", "-1"], "--nodes"),
        (["classic", "--depth", "two"], "--depth"),
        (["classic", "--threads", "0"], "threads"),
        (["classic", "cube", "--memory", "999999999"], "memory"),
        (["classic", "cube", "--svg", "out.svg"], "one position"),
        (["perft", "classic", "-1"], "DEPTH"),
        (["precompute-table", "out", "--format", "xml"], "--format"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(ttt, tmp_path, args, cause):
    done = ttt(*args, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr and not list(tmp_path.iterdir())


def test_svg(ttt, tmp_path):
    assert ttt("classic", "--all", "--svg", tmp_path / "out.svg").returncode == 0
    assert ElementTree.parse(tmp_path / "out.svg").getroot().tag.endswith("svg")


def test_perft(ttt):
    assert ttt("perft", "---------", 9).stdout == "127872\n"


def test_bench_repeats_its_node_total(ttt):
    [totals] = objects(ttt("bench", "--nodes", 5000, "--json"))
    printed = ttt("bench", "--nodes", 5000).stdout
    assert totals["nodes"] > 5000 and f"Total nodes:  {totals['nodes']}\n" in printed
    assert totals["cpu_path"] == solver.cpu_path() and solver.cpu_path() in printed


def test_version_and_help(ttt):
    assert ttt("--version").stdout == f"ttt-solve {solver.__version__}\n"
    assert "examples:" in ttt("--help").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(ttt, command):
    done = ttt(command, "--help")
    assert done.returncode == 0 and f"usage: ttt-solve {command}" in done.stdout


def test_a_fault_of_ours_is_not_blamed_on_the_user(monkeypatch):
    monkeypatch.setattr(solver, "perft", lambda *_: int("ours"))
    with pytest.raises(ValueError, match="ours"):
        main(["perft", "classic", "1"])


def test_every_command_reads_a_position_with_the_same_flags(ttt):
    flags = ["222202222", "--marks", "X=0,O=1,.=2", "--notation", "codingame", "--moves", "0 1"]
    assert objects(ttt("--json", *flags))[0]["position"] == "classic:.O./.X./...:X"
    assert ttt("perft", flags[0], 1, *flags[1:]).stdout == "7\n"
    assert "A  . | 0 | ." in ttt("play", "--x", "human", "--from", *flags).stdout
