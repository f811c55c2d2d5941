"""A file is replaced whole or not at all."""

import io
import os
import resource
import signal
import subprocess
import sys

import pytest

import solver
from solver._files import replacing
from solver._proofs.saved import SavedAnswers
from solver.cli import main


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "table.bin"
    path.write_bytes(b"old")
    return path


def test_a_failed_write_leaves_the_old_file(ttt, old):
    def allow_only_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = ttt("precompute-table", old, preexec_fn=allow_only_small_files)
    assert (done.returncode, done.stderr) == (1, f"ttt-solve: {old}: File too large\n")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


def test_a_killed_write_leaves_the_old_file(old):
    killed_before_the_end = (
        "import os, sys, solver\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        "solver.Table.compute().save(sys.argv[1])"
    )
    done = subprocess.run([sys.executable, "-c", killed_before_the_end, old])
    assert done.returncode == -signal.SIGKILL and old.read_bytes() == b"old"


def test_links_and_permissions_stay(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink() and old.read_bytes() == b"new" and old.stat().st_mode & 0o777 == 0o640


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(pipe) as file:
            file.write(b"new")
        assert pipe.is_fifo() and reader.read() == b"new"


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/table.bin", "No such file or directory"), ("", "Is a directory")]
)
def test_errors_name_the_file_that_was_asked_for(ttt, tmp_path, name, cause):
    done = ttt("precompute-table", tmp_path / name)
    assert (done.returncode, done.stderr) == (1, f"ttt-solve: {tmp_path / name}: {cause}\n")


def test_a_game_is_added_whole_or_not_at_all(ttt, tmp_path):
    def allow_one_block():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

    path = tmp_path / "m.txt"
    match = ("match", "random", "random", "--game", "ultimate", "--seed", 2, "--record", path)
    done = ttt(*match, "--games", 20, preexec_fn=allow_one_block)
    assert (done.returncode, done.stderr) == (1, f"ttt-solve: {path}: File too large\n")
    kept = list(solver.read_games(path))
    assert kept and all(game.end.outcome for game in kept)
    assert path.read_text() == "\n".join(map(str, kept))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("review g.txt --svg g.txt", "g.txt is also the input"),
        ("review bare --svg link", "link is also the input"),
        (
            "match best best --game classic --games 2 --openings bare --record bare",
            "also the input",
        ),
        ("classic --table new --svg new", "new is also the input"),
        ("classic --svg learnt", "learnt holds a saved search table"),
        ("tree classic --dot g.txt", "g.txt holds game records"),
        ("precompute-table proof", "proof holds a proof"),
        ("prove classic table", "table holds a 3x3 table"),
        ("play --record learnt", "learnt holds a saved search table"),
        ("play --record wide.txt", "wide.txt is not text in UTF-8"),
        ("precompute-table t.npz", ".npz names another format"),
        ("precompute-table t.json --format csv", ".json names another format"),
        ("classic --svg a.png", ".png names another format"),
        ("review g.txt --svg a.PDF", ".pdf names another format"),
        ("tree classic --dot a.svg", ".svg names another format"),
        ("classic --table t.json", ".json names another format"),
        ("prove classic p.zip", ".zip names another format"),
        ("match best best --game classic --games 2 --record m.csv", ".csv names another format"),
    ],
)
def test_a_wrong_path_is_refused_before_the_work(folder, capsys, command, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.txt").write_text(str(solver.Record("classic", "B2 A1")))
    (tmp_path / "bare").write_text("B2 A1")
    (tmp_path / "wide.txt").write_text("B2 A1", "utf-16")
    (tmp_path / "link").symlink_to("bare")
    solver.Engine(1).save("learnt")
    solver.Table.compute().save("table")
    solver.prove("XX./OO./...", "proof")
    return tmp_path


def test_save_in_play_leaves_a_saved_table_alone(ttt, folder):
    before = (folder / "learnt").read_bytes()
    done = ttt("play", "--x", "human", stdin="save learnt\nquit\n")
    assert "Not saved" in done.stdout and "holds a saved search table" in done.stdout
    assert (folder / "learnt").read_bytes() == before


def test_a_file_that_is_gone_on_from_keeps_its_name(folder):
    os.rename("learnt", "learnt.json")
    os.rename("g.txt", "g.csv")
    assert main(["classic", "--table", "learnt.json"]) == 0
    solver.OutputFile("g.csv", "records").append(str(solver.Record("cube")))
    assert [game.start.game for game in solver.read_games("g.csv")] == ["classic", "cube"]


def test_a_refused_second_use_keeps_the_lock_on_saved_work(ttt, tmp_path):
    work, root = tmp_path / "p.work", solver.Position("classic")
    with SavedAnswers(work, root):
        with pytest.raises(OSError, match="in use"):
            SavedAnswers(work, root)
        assert "in use by another process" in ttt("prove", "classic", tmp_path / "p").stderr


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_game_that_was_cut_within_a_tag_spoils_no_other(earlier, tmp_path):
    path = tmp_path / "games"
    (game,) = solver.read_games(io.StringIO('[Game "cube"] [X "Ann"] 1. 2B2 1A1 1-0'))
    for length in range(1, len('[Game "cube"]')):
        path.write_text(f"{game}\n" * earlier + str(game)[:length])
        solver.OutputFile(path, "records").append(str(game))
        errors = []
        assert list(solver.read_games(path, on_error=errors.append)) == [game] * (earlier + 1)
        assert len(errors) == 1
