"""The command as a process: Ctrl-C, pipes, terminals, memory and what it imports."""

import errno
import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import pytest

import solver
from solver import cli
from solver.cli import stopping

COMMAND = [sys.executable, "-m", "solver"]


@contextmanager
def running(*command):
    def heed_ctrl_c():  # a test run in the background inherits an ignored SIGINT
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen(command, **pipes, text=True, preexec_fn=heed_ctrl_c) as process:
        try:
            yield process
        finally:
            process.kill()


def test_ctrl_c_prints_the_best_answer_so_far():
    with running(*COMMAND, "--json", "--time", "inf", "ultimate", "classic") as process:
        progress = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=10)
    assert "depth" in progress and "nodes" in progress
    assert process.returncode == 130 and "Traceback" not in err
    answer = json.loads(out)
    assert answer["best_move"] and answer["value"] is None


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_request_to_stop_saves_the_game(tmp_path, stop):
    path = tmp_path / "game.txt"
    with running(*COMMAND, "play", "--x", "human", "--o", "human", "--record", path) as process:
        print("B2\nmoves", file=process.stdin, flush=True)
        while "Legal moves" not in (line := process.stdout.readline()):
            assert line
        process.send_signal(stop)
        assert (process.wait(timeout=10), process.stderr.read()) == (128 + stop, "")
    assert [list(map(str, game.moves)) for game in solver.read_games(path)] == [["B2"]]


def test_requests_to_stop_save_the_table_however_many_come(tmp_path):
    path, empty = tmp_path / "table", tmp_path / "empty"
    solver.Engine().save(empty)
    with running(*COMMAND, "--json", "--time", "inf", "ultimate", "--table", path) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGHUP)
        assert json.loads(process.stdout.readline())["best_move"]
        process.send_signal(signal.SIGHUP)
        process.wait(timeout=20)
    solver.Engine.load(path)
    assert path.stat().st_size > empty.stat().st_size


def test_a_closed_pipe_is_quiet_on_windows_too(monkeypatch, capsys):
    def write_to_closed_pipe(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli, "_dispatch", write_to_closed_pipe)
    monkeypatch.setattr(sys, "platform", "win32")
    assert cli.main([]) == 0 and capsys.readouterr().err == ""


def test_an_echo_of_ctrl_c_does_not_cut_the_tidying(monkeypatch):
    monkeypatch.setattr(stopping, "monotonic", iter([5.0, 5.001, 6.0]).__next__)
    with stopping.like_ctrl_c():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_stops_perft():
    soon = (
        "import signal, sys, solver.cli.perft\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.3)\n"
        "sys.exit(solver.cli.main(['perft', 'ultimate', '20']))"
    )
    with running(sys.executable, "-c", soon) as process:
        assert process.communicate(timeout=20) == ("", "")
    assert process.returncode == 130


def test_each_answer_arrives_before_the_next_line_is_sent_and_a_closed_pipe_is_quiet():
    with running(*COMMAND, "--json", "-") as process:
        print("classic", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["value"] == "draw"
        process.stdout.close()
        print("cube", file=process.stdin, flush=True)
        assert (process.wait(timeout=10), process.stderr.read()) == (0, "")


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_no_color(no_color, coloured):
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([*COMMAND, "X...O...."], stdout=terminal, env=environment, check=True)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (b"\x1b[" in shown) == coloured


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("memory", [1, 16])
def test_peak_memory_stays_within_the_flag_plus_60_mib(memory):
    games = ("floors", "qubic", "ultimate", "ultimate-count")
    flags = ("--json", "--no-book", "--time", "0.4", "--threads", "2", "--memory", str(memory))
    with running(*COMMAND, *flags, *games, "-") as process:
        assert [json.loads(process.stdout.readline())["game"] for _ in games] == list(games)
        with open(f"/proc/{process.pid}/status") as status:
            [peak_kib] = [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
    assert peak_kib <= (memory + 60) * 1024


def test_start_up_imports_nothing_slow():
    def imported(code):
        code += "; import sys; print(*sys.modules, file=sys.stderr)"
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
        return set(done.stderr.decode().split())

    ours = imported("import solver.cli; solver.cli.main(['X...O....'])") - imported("pass")
    assert "solver.cli.solve" in ours
    assert not ours & {"typing", "dataclasses", "threading", "pathlib", "shutil", "numpy"}
