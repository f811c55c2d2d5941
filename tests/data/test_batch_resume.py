"""`batch` through kills, a full disk and lost workers, alone and on a real Dask cluster."""

import json
import random
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from cluster_fixtures import running_cluster, wait_until

import solver
from solver.cli import main
from solver.cli.batch import driver
from solver.cli.batch.rows import Row

SAMPLE = Path(__file__).parent.parent / "samples" / "batch-1.csv.partial"
EMPTY_SAVED_WORK = 3 * 4096  # SQLite's pages; the first few chunks fit in them too
FLAGS = ("--nodes", "30000", "--no-book", "--memory", "4")


def answers(path):
    return [json.loads(line) | {"seconds": 0} for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """A few seconds of input, with one bad row, and the answers that one process gives."""
    folder = tmp_path_factory.mktemp("work")
    rng = random.Random(7)
    rows = ["XX......."]
    for _ in range(200):
        position = solver.Position("ultimate")
        for _ in range(12):
            position = position.play(rng.choice(position.legal_moves))
        rows.append(str(position))
    (folder / "in.txt").write_text("\n".join(rows))
    assert main(["batch", str(folder / "in.txt"), str(folder / "out.jsonl"), *FLAGS]) == 2
    return folder / "in.txt", answers(folder / "out.jsonl")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@contextmanager
def started(source, out, *flags):
    command = [sys.executable, "-m", "solver", "batch", source, out, *FLAGS, *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def under_way(source, out, *flags):
    """The running command, once it has saved some rows."""
    saved = Path(f"{out}.partial")

    def has_grown():  # the command keeps the file locked, so its size is all there is to see
        assert process.poll() is None, process.stderr.read()
        return saved.exists() and saved.stat().st_size > EMPTY_SAVED_WORK

    with started(source, out, *flags) as process:
        wait_until(has_grown)
        yield process


def assert_resumes(ttt, work, out, *flags):
    source, expected = work
    assert not out.exists()
    done = ttt("batch", source, out, *FLAGS, *flags)
    assert done.returncode == 2 and "Resuming" in done.stderr and "line 1:" in done.stderr
    assert answers(out) == expected and list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize(("sign", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_the_same_command_goes_on_after_a_stop(ttt, work, tmp_path, sign, status):
    out = tmp_path / "out.jsonl"
    with under_way(work[0], out) as process:
        process.send_signal(sign)
        assert process.wait() == status and process.stderr.read() == ""
    assert_resumes(ttt, work, out)


@pytest.mark.parametrize("while_solving", [True, False])
def test_a_full_disk(ttt, work, tmp_path, while_solving):
    resource = pytest.importorskip("resource")
    out = tmp_path / "out.jsonl"
    room = (
        EMPTY_SAVED_WORK if while_solving else work[0].with_name("out.jsonl").stat().st_size - 2000
    )

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = ttt("batch", work[0], out, *FLAGS, preexec_fn=limit_files)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert ("out.jsonl.partial" in done.stderr) == while_solving
    assert_resumes(ttt, work, out)


def test_saved_work_serves_only_its_own_command(ttt, work, tmp_path):
    out, other = tmp_path / "out" / "out.jsonl", tmp_path / "other.txt"
    out.parent.mkdir()
    other.write_text(work[0].read_text().replace("XX.", "X.X", 1))
    with under_way(work[0], out) as process:
        process.send_signal(signal.SIGSTOP)
        assert "in use by another process" in ttt("batch", work[0], out, *FLAGS).stderr
    for arguments, cause in [
        ((other, out, *FLAGS), "other input"),
        ((work[0], out), "other flags"),
    ]:
        refused = ttt("batch", *arguments)
        assert refused.returncode == 1 and cause in refused.stderr
    assert_resumes(ttt, work, out)


def test_a_file_that_is_not_saved_work_is_left_alone(ttt, tmp_path):
    saved = tmp_path / "out.csv.partial"
    saved.write_text("notes of my own\n" * 100)
    done = ttt("batch", "-", tmp_path / "out.csv", stdin="classic")
    assert done.returncode == 1 and "damaged" in done.stderr
    assert saved.read_text() == "notes of my own\n" * 100


def test_the_sample_of_version_1_resumes(tmp_path, monkeypatch):
    shutil.copy(SAMPLE, tmp_path / "out.csv.partial")
    solved, label = [], driver.label
    monkeypatch.setattr(
        driver, "label", lambda j, rows, stop: solved.extend(rows) or label(j, rows, stop)
    )
    (tmp_path / "in.txt").write_text("X........\nXO.XX.OO.\n")
    assert main(["batch", str(tmp_path / "in.txt"), str(tmp_path / "out.csv")]) == 0
    _, first, second = (tmp_path / "out.csv").read_text().splitlines()
    assert ",draw," in first and ",win," in second and [row.line for row in solved] == [2]


@pytest.mark.parametrize(
    ("suffix", "old_row"),
    [
        ("csv", "classic:XXX/OO./...:O,classic,O,X,loss,true,0,,,,-1.0,0,0,0.0,,,,\r\n"),
        ("npz", '["classic:XXX/OO./...:O", "X", -1, true, 0, -1, -1.0, true, [-128]]\n'),
    ],
)
def test_rows_saved_without_estimates_are_done_again(
    tmp_path, monkeypatch, capsys, suffix, old_row
):
    source, out = tmp_path / "in.txt", tmp_path / f"out.{suffix}"
    source.write_text("XXXOO....\n")
    monkeypatch.setattr("solver.cli.batch._identity", lambda *_: {})
    with solver.SavedChunks(f"{out}.partial", {}) as saved:
        saved.add(range(1), old_row.encode(), [])
    assert main(["batch", str(source), str(out), "--all"]) == 0
    assert "1 saved rows" in capsys.readouterr().err


def test_every_row_is_handed_out_once_whatever_the_order_of_finishing():
    rng = random.Random(1)
    backlog = driver.Backlog((Row(n, "") for n in range(3000)), [range(5, 9), range(100, 700)])
    in_flight, done = [], []
    while True:
        while len(in_flight) < 4 and (chunk := backlog.take()):
            assert [row.line for row in chunk.rows] == [
                *range(chunk.start, chunk.start + len(chunk.rows))
            ]
            in_flight.append(chunk)
        if not in_flight:
            break
        chunk = in_flight.pop(rng.randrange(len(in_flight)))
        size = rng.randint(1, len(chunk.rows))
        backlog.settle(chunk, driver.Labelled(size, b"", [], rng.random() ** 4))
        done += [row.line for row in chunk.rows[:size]]
    assert sorted(done) == [*range(5), *range(9, 100), *range(700, 3000)]


def test_local_jobs_give_the_same_answers(ttt, work, tmp_path):
    done = ttt("batch", work[0], tmp_path / "out.jsonl", *FLAGS, "--jobs", 2)
    assert done.returncode == 2 and done.stderr.count("\n") == 2
    assert answers(tmp_path / "out.jsonl") == work[1]


def test_an_unreachable_scheduler(ttt, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        done = ttt("batch", "-", tmp_path / "out.csv", "--scheduler", address, stdin="classic")
    assert done.returncode == 1 and address in done.stderr and done.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_killing_the_command_frees_the_cluster_and_loses_nothing(ttt, work, tmp_path, cluster):
    out = tmp_path / "out.jsonl"
    with under_way(work[0], out, "--scheduler", cluster.address):
        known = cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
        assert known <= 2 * (2 * 2)  # in flight, or about to be forgotten
    wait_until(lambda: not cluster.busy_workers())
    assert_resumes(ttt, work, out, "--scheduler", cluster.address)


def test_a_lost_worker_costs_only_time(work, tmp_path, cluster):
    out = tmp_path / "out.jsonl"
    with started(work[0], out, "--scheduler", cluster.address) as process:
        cluster.kill_busy_worker()
        assert process.wait() == 2
    assert answers(out) == work[1]
