"""Another program's process, which may crash, hang or babble without harming the match."""

import os
import select
import signal
import subprocess
from contextlib import suppress
from time import monotonic

from solver.protocols.serving import LINE_LIMIT


class Forfeit(Exception):
    """The engine loses this game. The message says what it did."""


class Child:
    def __init__(self, command: list[str]) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # so that a wrapper script's own children end with it
            )
        except OSError as error:
            raise Forfeit(f"could not start ({error.strerror})") from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(self._input, False)
        self._unread = b""

    def send(self, *lines: str) -> None:
        data = "".join(f"{line}\n" for line in lines).encode()
        try:
            written = os.write(self._input, data)
        except BrokenPipeError:
            raise Forfeit("exited") from None
        except BlockingIOError:
            written = 0
        if written < len(data):
            raise Forfeit("stopped reading its input")

    def receive(self, deadline: float) -> list[str]:
        """The words of its next line. `deadline` is on the monotonic clock."""
        while b"\n" not in self._unread:
            if len(self._unread) > LINE_LIMIT:
                raise Forfeit(f"wrote a line longer than {LINE_LIMIT // 1024} KiB")
            left = deadline - monotonic()
            if left <= 0 or not select.select([self._output], [], [], left)[0]:
                raise Forfeit("did not answer in time")
            if not (data := os.read(self._output, LINE_LIMIT)):
                raise Forfeit("exited")
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").split()

    def wait_for(self, first_word: str, seconds: float) -> list[str]:
        """The rest of its next line that starts with `first_word`."""
        deadline = monotonic() + seconds
        while (words := self.receive(deadline))[:1] != [first_word]:
            pass
        return words[1:]

    def close(self, farewell: str | None = None) -> None:
        """End the process; with a `farewell` line, it first gets a moment to leave by itself."""
        if farewell:
            with suppress(Forfeit):
                self.send(farewell)
                deadline = monotonic() + 0.5
                while True:
                    self.receive(deadline)
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
            os.killpg(self._process.pid, signal.SIGKILL)
        with self._process:  # closes the pipes and waits
            pass
