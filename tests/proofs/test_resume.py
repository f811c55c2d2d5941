"""Stopping `prove` in every way, and going on from its saved work."""

import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from cluster_fixtures import wait_until
from proofs.long_proof import FLAGS, OPTIONS, POSITION, VALUE, command

import solver


@pytest.fixture
def path(tmp_path):
    return tmp_path / "p"


@pytest.fixture
def work(tmp_path):
    return tmp_path / "p.work"


def stop_at(done):
    def progress(report):
        if done(report):
            raise KeyboardInterrupt

    return progress


def interrupt(path, done=lambda report: report.solved >= 5):
    with pytest.raises(KeyboardInterrupt):
        solver.prove(POSITION, path, progress=stop_at(done), **OPTIONS)


def finish(path, position=POSITION, value=VALUE):
    """Go on to the end, and give the last report."""
    reports = []
    assert solver.prove(position, path, progress=reports.append, **OPTIONS).value == value
    assert solver.verify(path).value == value
    assert list(path.parent.iterdir()) == [path]
    return reports[-1]


@pytest.mark.parametrize("jobs", [[], ["--jobs", "2"]], ids=["alone", "jobs"])
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_signals(path, jobs, stop, status):
    if jobs:
        pytest.importorskip("distributed")
    log = path.with_name("p.work-wal")
    # This budget would take many thousands of subproblems, so the signal comes in mid-run.
    with command(POSITION, path, *FLAGS, "--budget", 1, *jobs) as process:
        wait_until(lambda: log.exists() and log.stat().st_size > 20_000)
        # A terminal sends Ctrl-C to the workers too; after kill -9 they must end by themselves.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        out, errors = process.communicate(timeout=60)  # they hold these pipes until they do
    assert (process.returncode, out) == (status, "")
    assert "Traceback" not in errors
    assert not path.exists()
    assert finish(path).resumed > 0


def test_full_disk(ttt, path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (24_000, 24_000))

    path.write_text("an older file")
    run = ttt("prove", POSITION, path, *FLAGS, preexec_fn=small_disk)
    assert run.returncode == 1
    assert "cannot keep work in" in run.stderr and "Traceback" not in run.stderr
    assert path.read_text() == "an older file"
    assert finish(path).resumed > 0


def test_nothing_is_searched_twice_after_a_stop_while_writing(path):
    interrupt(path, lambda report: report.stage == "verifying")
    assert not path.exists()
    report = finish(path)
    assert report.resumed > 0 and report.solved == report.split == 0


def test_work_for_another_position_is_refused_and_kept(ttt, path, work):
    interrupt(path)
    before = work.read_bytes()
    run = ttt("prove", "classic", path)
    assert run.returncode == 1 and f"another position, {POSITION}" in run.stderr
    assert work.read_bytes() == before


def test_a_stranger_s_file_is_refused_and_kept(path, work):
    with closing(sqlite3.connect(work)) as database:
        database.execute("CREATE TABLE notes (text)")
    for content in (work.read_bytes(), b"my notes\n" * 50, b"x"):
        work.write_bytes(content)
        with pytest.raises(ValueError, match="not saved work"):
            solver.prove("classic", path)
        assert work.read_bytes() == content


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 2", "another version"),
        ("UPDATE answers SET moves = '[[99, 0]]'", "damaged"),
        ("UPDATE answers SET strategy = x'00'", "fails its check"),
    ],
)
def test_altered_work_is_refused(path, work, change, cause):
    interrupt(path, lambda report: report.stage == "writing")
    with closing(sqlite3.connect(work, isolation_level=None)) as database:
        database.execute(change)
    with pytest.raises(ValueError, match=cause):
        solver.prove(POSITION, path, **OPTIONS)
    assert not path.exists()


def test_a_second_command_is_locked_out(ttt, path):
    runs = []

    def intrude(_):
        if not runs:
            runs.append(ttt("prove", "classic", path))

    assert solver.prove("classic", path, progress=intrude).value == "draw"
    assert runs[0].returncode == 1 and "in use" in runs[0].stderr


def test_the_stored_sample_still_resumes(path, work):
    shutil.copy(Path(__file__).parents[1] / "samples" / "classic-v1.proof.work", work)
    assert finish(path, "classic", "draw").resumed > 0
