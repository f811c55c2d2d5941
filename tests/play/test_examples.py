import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def make(folder, *targets):
    solve = f"TTT_SOLVE={shlex.quote(sys.executable)} -m solver"
    done = subprocess.run(["make", "-C", folder, solve, *targets], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr.replace("make: warning", "")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c_game")
    for name in ("Makefile", "tictactoe.c"):
        shutil.copy(EXAMPLES / "c_game" / name, folder)
    make(folder)
    return folder


def c_game(folder, *args, stdin=""):
    command = [folder / "tictactoe", *args]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("perfect", ["minimax", "alphabeta", "table"])
def test_the_perfect_players_never_lose(built, perfect):
    assert c_game(built, perfect, "table").stdout.endswith("It's a tie!\n")
    for seed in "12345":
        assert c_game(built, perfect, "random", seed).stdout.endswith(("X has won!\n", "tie!\n"))
        assert c_game(built, "random", perfect, seed).stdout.endswith(("O has won!\n", "tie!\n"))


@pytest.mark.parametrize(("search", "nodes"), [("minimax", 549_946), ("alphabeta", 18_297)])
def test_the_searches_visit_the_textbook_number_of_nodes(built, search, nodes):
    assert f"Searched {nodes} nodes." in c_game(built, search, "human").stdout


def test_people_can_play_and_mistype(built):
    typed = f"a1\nA1\n\nD1\n{'b' * 999}\nb 1\r\na2\nb2\nA3"
    out = c_game(built, "human", "human", stdin=typed).stdout
    assert (out.count("That cell is taken."), out.count("Enter a row")) == (1, 3)
    assert out.endswith("X has won!\n")


def test_quitting_and_a_bad_player(built):
    assert c_game(built, stdin="QUIT\n").returncode == 0
    assert c_game(built, "nobody").returncode == 2


def test_make_clean(built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "copy")
    make(folder, "clean")
    assert {path.name for path in folder.iterdir()} == {"Makefile", "tictactoe.c"}


def test_the_learning_agent_becomes_unbeatable():
    command = [sys.executable, EXAMPLES / "learning_agent.py"]
    first, *_, last = subprocess.check_output(command, text=True, timeout=300).splitlines()
    assert "Can be beaten" in first
    assert "Cannot be beaten" in last


def test_the_network_becomes_unbeatable():
    command = [sys.executable, EXAMPLES / "train_network.py"]
    _, first, *_, last = subprocess.check_output(command, text=True, timeout=300).splitlines()
    assert first.endswith("99.48% as O")  # the random player's, 191/192
    assert "Cannot be beaten" in last
