"""Another program's process, which may crash, hang or babble without harming the match."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from io import BufferedReader
from queue import Empty, Queue, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import IO

LINE_LIMIT = 64 * 1024
_LINES_AHEAD = 64  # read before they are asked for; one that writes more waits
_GOODBYE_SECONDS = 0.5
_KEPT_BYTES = 4096  # of the end of its standard error
WAKE_SECONDS = 0.25  # Windows lets Ctrl-C through only between waits


class Forfeit(Exception):
    """The engine loses this game. The message says what it did."""


class Child:
    """A thread serves each pipe, since Windows cannot wait on one with a deadline."""

    def __init__(self, command: list[str], cancel: Event | None = None) -> None:
        """Once `cancel` is set, nothing more is waited for."""
        self._cancel = cancel or Event()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # so that a wrapper script's own children end with it
            )
        except OSError as error:
            raise Forfeit(f"could not start ({error.strerror})") from None
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        self._unread: Queue[bytes] = Queue(_LINES_AHEAD)
        self._closed, self._stderr = False, b""
        self._listener = Thread(target=self._listen, args=[self._process.stderr], daemon=True)
        self._listener.start()
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def send(self, *lines: str) -> None:
        """One that has stopped reading is found out when it does not answer."""
        self._unsent.put("".join(f"{line}\n" for line in lines).encode())

    def receive(self, deadline: float) -> list[str]:
        """The words of its next line. `deadline` is on the monotonic clock."""
        while (left := deadline - monotonic()) > 0 and not self._cancel.is_set():
            with suppress(Empty):
                line = self._unread.get(timeout=min(left, WAKE_SECONDS))
                if line.endswith(b"\n"):
                    return line.decode(errors="replace").split()
                self._unread.put(line)  # it was the last, and the next call must not wait
                too_long = f"wrote a line longer than {LINE_LIMIT // 1024} KiB"
                raise Forfeit(too_long if len(line) > LINE_LIMIT else self._how_it_ended())
        raise Forfeit("did not answer in time")

    def wait_for(self, first_word: str, seconds: float) -> list[str]:
        """The rest of its next line that starts with `first_word`."""
        deadline = monotonic() + seconds
        while (words := self.receive(deadline))[:1] != [first_word]:
            pass
        return words[1:]

    def close(self, farewell: str | None = None) -> str:
        """End the process, and return the end of its standard error.

        With a `farewell` line, it first gets a moment to leave by itself.
        """
        try:
            if farewell:
                self.send(farewell)
                deadline = monotonic() + _GOODBYE_SECONDS
                with suppress(Forfeit):
                    while True:
                        self.receive(deadline)
        finally:
            self._kill_family()
            self._process.wait()
            self._closed = True
            self._unsent.put(b"")
            with suppress(Empty):
                self._unread.get_nowait()  # makes room, so that the reader sees the end
        self._listener.join(_GOODBYE_SECONDS)
        return self._stderr.decode(errors="replace")

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_GOODBYE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        if status < 0:
            return f"was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"

    def _kill_family(self) -> None:
        if sys.platform == "win32":
            if self._process.poll() is None:
                with suppress(OSError):
                    tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                    subprocess.run(tree, capture_output=True)
                self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
                os.killpg(self._process.pid, signal.SIGKILL)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._unsent.get():
                pipe.write(data)
                pipe.flush()

    def _listen(self, pipe: BufferedReader) -> None:
        with pipe:
            while data := pipe.read1():
                self._stderr = (self._stderr + data)[-_KEPT_BYTES:]

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            line = b"\n"
            while line.endswith(b"\n") and not self._closed:
                self._unread.put(line := pipe.readline(LINE_LIMIT + 1))
            self._process.wait()  # a pipe closed sooner would add our own error to the engine's
