import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from cluster_fixtures import wait_until

import solver
from solver.cli import main

OURS = f"{shlex.quote(sys.executable)} -m solver engine"


def faulty(protocol, fault, log):
    script = Path(__file__).with_name("faulty_engine.py")
    return f"{protocol}:{shlex.join(map(str, [sys.executable, script, protocol, fault, log]))}"


@pytest.fixture
def match(ttt):
    def run(a, b, flags):
        done = ttt("match", a, b, "--json", "--seed", "1", *flags.split())
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) | {"stderr": done.stderr}

    return run


def test_the_report_for_people_agrees_with_the_json(ttt, match):
    flags = "--game floors --games 41"
    result = match("level4", "adaptive", flags)
    assert result["wins"] + result["draws"] + result["losses"] == result["games"] == 41
    assert result["score"] == pytest.approx((result["wins"] + result["draws"] / 2) / 41, abs=1e-4)
    assert result["elo_interval"][0] < result["elo"] < result["elo_interval"][1]
    text = ttt("match", "level4", "adaptive", "--seed", "1", *flags.split()).stdout
    assert "Games 41: wins {wins}, draws {draws}, losses {losses}\n".format(**result) in text
    assert re.search(r"Elo [+-]\d+ \(95% interval [+-]\d+ to [+-]\d+\)", text)


def test_a_clean_sweep_has_no_finite_elo(match):
    result = match("best", "random", "--game cube --games 6 --opening 0")
    assert (result["wins"], result["elo"], result["elo_interval"][1]) == (6, None, None)


def test_each_opening_is_played_from_both_sides(match, tmp_path):
    log = tmp_path / "log"
    match(faulty("ugi", "none", log), "random", "--game classic --games 8 --opening 2")
    games = log.read_text().split("uginewgame")[1:]
    firsts = [re.search("position startpos moves (.*)", game)[1].split() for game in games]
    assert [len(moves) for moves in firsts] == [2, 3] * 4
    assert firsts[::2] == [moves[:2] for moves in firsts[1::2]]
    assert len(set(map(tuple, firsts[::2]))) > 1
    assert log.read_text().endswith("quit\n")


@pytest.mark.parametrize(
    ("game", "protocol", "limit"),
    [
        ("qubic", "ugi", "--nodes 20000"),
        ("ultimate", "ugi", "--time 0.02"),
        ("classic", "codingame", ""),
        ("ultimate-count", "codingame", ""),
    ],
)
def test_our_own_engine_plays_through_both_protocols(match, game, protocol, limit):
    ours = f"{protocol}:{OURS} --game {game} --protocol {protocol}"
    result = match(ours, "random", f"--game {game} --games 2 --margin 30 {limit}")
    assert (result["losses"], result["forfeits"], result["stderr"]) == (0, {"a": 0, "b": 0}, "")


@pytest.mark.parametrize(
    ("protocol", "fault", "cause"),
    [
        ("ugi", "crash", "exited with status 3"),
        ("ugi", "hang", "did not answer in time"),
        ("ugi", "babble", "did not answer in time"),
        ("ugi", "endless-line", "longer than 64 KiB"),
        ("ugi", "illegal", "illegal move '9'"),
        ("codingame", "crash", "exited with status 3"),
        ("codingame", "killed", r"was killed by signal 9 \(Killed.*\)"),
        ("codingame", "hang", "did not answer in time"),
        ("codingame", "illegal", "illegal move '9 9'"),
    ],
)
def test_a_fault_forfeits_one_game_and_the_match_goes_on(match, tmp_path, protocol, fault, cause):
    opponent = faulty(protocol, fault, tmp_path / "log")
    result = match("level1", opponent, "--game classic --games 3 --margin 1")
    assert (result["games"], result["forfeits"]) == (3, {"a": 0, "b": 1})
    assert result["wins"] >= 1
    assert re.fullmatch(f"game 1: B forfeits: it .*{cause} in classic:.*\n", result["stderr"])


@pytest.mark.parametrize("protocol", ["ugi", "codingame"])
def test_the_end_of_standard_error_is_shown_as_plain_text(capsys, tmp_path, protocol):
    side = faulty(protocol, "last-words", tmp_path / "log")
    assert main(["match", side, "random", "--game=classic", "--games=1", "--margin=30"]) == 0
    first, *rest = capsys.readouterr().err.splitlines()
    assert first.startswith("game 1: A forfeits: it exited with status 1 in classic:")
    assert rest == [f"    line {number}" for number in range(19_980, 20_000)]


def test_a_codingame_bot_is_led_through_the_opening(tmp_path):
    log, games = tmp_path / "log", []
    opening = solver.Record("ultimate-count", "6-7 7-2 2-9")
    sides = faulty("codingame", "none", log), "random"
    solver.match(*sides, "ultimate-count", 2, openings=[opening], margin=30, on_game=games.append)
    assert [(game.record.moves[:3], game.forfeit) for game in games] == [(opening.moves, None)] * 2
    assert log.read_text().startswith("-1 -1\n1\n5 6\n6 1\n1\n2 5\n")
    assert "\n5 6\n1\n6 1\n2 5\n9\n" in log.read_text()


def test_openings_that_a_codingame_bot_cannot_follow_are_refused(capsys, tmp_path):
    side = faulty("codingame", "own-moves", tmp_path / "log")
    for opening, words in [("X........", "needs the moves"), ("B2", "played 2 2.*--opening 0")]:
        (tmp_path / "openings").write_text(opening)
        flags = ["--game=classic", "--games=2", "--margin=30", f"--openings={tmp_path}/openings"]
        assert main(["match", side, "random", *flags]) == 2
        out, errors = capsys.readouterr()
        assert out == "" and re.search(words, errors)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--nodes-a 7", [{"go nodes 7"}, {"go movetime 100"}]),
        ("--time 2 --time-b 3", [{"go movetime 2000"}, {"go movetime 3000"}]),
    ],
)
def test_each_side_has_its_own_limits(tmp_path, flags, expected):
    logs = [tmp_path / "a", tmp_path / "b"]
    sides = [faulty("ugi", "none", log) for log in logs]
    assert (
        main(["match", *sides, "--game=classic", "--games=2", "--margin=30", *flags.split()]) == 0
    )
    assert [set(re.findall("go .*", log.read_text())) for log in logs] == expected


def test_an_engine_that_never_says_hello_forfeits_every_game(match):
    result = match("ugi:true", "random", "--game cube --games 2")
    assert (result["losses"], result["forfeits"]) == (2, {"a": 2, "b": 0})


@pytest.mark.parametrize(
    ("a", "b", "decision"),
    [("best", "random", "H1"), ("random", "best", "H0"), ("best", "best", "H0")],
)
def test_sprt_stops_when_the_result_is_clear(match, a, b, decision):
    result = match(a, b, "--game classic --games 5000 --sprt")
    assert result["sprt"]["decision"] == decision
    assert result["games"] < 1000


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_our_own_engine_for_another_game_is_refused(capsys, jobs):
    sides = [f"ugi:{OURS} --game ultimate-count", "random"]
    assert main(["match", *sides, "--game", "ultimate", "--games", "2", "--jobs", jobs]) == 2
    out, errors = capsys.readouterr()
    assert out == "" and errors.endswith("plays ultimate-count, but the match is of ultimate\n")


def test_any_engine_that_sees_another_result_is_refused(capsys, tmp_path):
    sides = [faulty("ugi", "other-rule", tmp_path / "log"), "random"]
    flags = ["--game", "classic", "--games", "20", "--seed", "1", "--margin", "30"]
    assert main(["match", *sides, *flags]) == 2
    out, errors = capsys.readouterr()
    assert out == "" and "as p1win, and the rules give" in errors


def test_bots_that_never_vary_get_no_verdict(capsys, tmp_path):
    sides = [faulty("ugi", "none", tmp_path / log) for log in ("a", "b")]
    flags = ["--game", "classic", "--games", "40", "--opening", "0", "--margin", "30"]
    assert main(["match", *sides, *flags, "--sprt", "--elo1", "200", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["games"], result["distinct_pairs"], result["sprt"]["decision"]) == (40, 1, None)


def test_the_engines_end_with_the_match(tmp_path):
    psutil = pytest.importorskip("psutil")
    log = tmp_path / "log"
    flags = [faulty("ugi", "hang", log), "random", "--game=classic", "--games=2", "--margin=60"]
    with subprocess.Popen([sys.executable, "-m", "solver", "match", *flags]) as process:
        wait_until(lambda: log.exists() and "go " in log.read_text())
        [child] = psutil.Process(process.pid).children()
        process.terminate()
        assert process.wait(timeout=60) == 128 + signal.SIGTERM and not child.is_running()


def test_sprt_can_run_out_of_games(ttt):
    done = ttt("match", "random", "random", "--game", "classic", "--games", "4", "--sprt")
    assert "SPRT: no decision yet" in done.stdout


def test_ctrl_c_reports_the_games_so_far(tmp_path):
    sides = ["random", faulty("ugi", "crash", tmp_path / "log")]
    command = [sys.executable, "-m", "solver", "match", *sides, "--game=classic", "--games=9999999"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # background jobs ignore it
    ) as process:
        process.stderr.readline()  # the first game's forfeit
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "")
    assert "Forfeits: 0 by A, 1 by B" in out


@pytest.mark.parametrize(
    ("side", "flags", "cause"),
    [
        ("human", "", "unknown side"),
        ("uci:true", "", "unknown side"),
        ("ugi:", "", "needs a command"),
        ("ugi:'open", "", "quotation"),
        ("ugi:./no-such-engine", "", "no such program"),
        ("codingame:true", "--game qubic", "classic and ultimate-count"),
        ("codingame:true", "--time-a 2", "--margin"),
        ("best", "--games 0", "games must"),
        ("best", "--nodes-b 0", "nodes must"),
        ("best", "--time nan", "--time"),
        ("best", "--opening 9", "opening must"),
        ("best", "--sprt --elo0 20", "elo0 below elo1"),
    ],
)
def test_bad_arguments(ttt, side, flags, cause):
    done = ttt("match", side, "random", "--game", "classic", "--games", "2", *flags.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
