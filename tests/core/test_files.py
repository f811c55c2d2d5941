"""A file is replaced whole or not at all."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from solver._files import replacing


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
