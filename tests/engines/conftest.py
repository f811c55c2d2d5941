import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest


class Talk:
    """A conversation with the real `ttt-solve engine`."""

    def __init__(self, process):
        self.process = process

    def send(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def read(self):
        line = self.process.stdout.readline()
        assert line, "the engine exited or hung"
        return line.strip()

    def until(self, first_word):
        """Its lines, up to and including the one that starts with `first_word`."""
        lines = [self.read()]
        while lines[-1].split()[0] != first_word:
            lines.append(self.read())
        return lines

    def query(self, what):
        self.send(f"query {what}")
        _, answer = self.until("response")[-1].split()
        return answer

    def go(self, limits):
        self.send(f"go {limits}")
        _, move = self.until("bestmove")[-1].split()
        return move


@pytest.fixture
def engine(capfd):
    """Start `ttt-solve engine` with the given flags. One that hangs is killed, failing the test."""
    with ExitStack() as stack:

        def start(flags):
            command = [sys.executable, "-m", "solver", "engine", *flags.split()]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen(command, encoding="utf-8", **pipes))
            watchdog = threading.Timer(120, process.kill)
            watchdog.start()
            stack.callback(process.kill)
            stack.callback(watchdog.cancel)
            return Talk(process)

        yield start
    assert capfd.readouterr().err == ""  # a search that crashes still sends a bestmove
