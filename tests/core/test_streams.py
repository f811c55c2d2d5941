"""A closed standard stream is read as empty and written to nowhere."""

import shlex
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("line", "status"),
    [("cube >&-", 0), ("tree classic --depth 1 >&-", 0), ("nonsense 2>&-", 2), ("- <&-", 0)],
)
def test_a_closed_stream_gives_no_traceback(line, status):
    command = f"{shlex.quote(sys.executable)} -m solver {line}"
    done = subprocess.run(command, shell=True, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")
