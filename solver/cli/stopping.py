"""Being told to end, or losing the terminal, stops a command as Ctrl-C does."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from types import FrameType

_REQUESTS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_ECHO_SECONDS = 0.05  # nobody presses Ctrl-C twice so fast, but `timeout` sends it twice
_received: list[int] = []
_saving = False


@contextmanager
def like_ctrl_c() -> Iterator[None]:
    """Within this block, the other requests to stop raise KeyboardInterrupt too."""
    _received.clear()
    interrupted_at = -_ECHO_SECONDS

    def interrupt(*_: object) -> None:
        nonlocal interrupted_at
        before, interrupted_at = interrupted_at, monotonic()
        if interrupted_at - before >= _ECHO_SECONDS:
            raise KeyboardInterrupt

    replaced = {}
    with suppress(ValueError):  # only the main thread can handle signals
        for request in _REQUESTS:
            if signal.getsignal(request) == signal.SIG_DFL:  # under nohup, SIGHUP stays ignored
                replaced[request] = signal.signal(request, _stop)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            replaced[signal.SIGINT] = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        for request, handler in replaced.items():
            signal.signal(request, handler)


@contextmanager
def saving() -> Iterator[None]:
    """Within this block, those requests wait. Ctrl-C does not: a person can give up the save."""
    global _saving
    earlier, _saving = bool(_received), True
    try:
        yield
    finally:
        _saving = False
    if _received and not earlier:
        raise KeyboardInterrupt


def exit_status() -> int:
    """As the shell reports a process that the signal killed."""
    return 128 + (_received[0] if _received else signal.SIGINT)


def _stop(number: int, frame: FrameType | None) -> None:
    _received.append(number)
    # A closing terminal and `timeout` both signal twice, and the second must not cut the tidying.
    if _saving or len(_received) > 1:
        return
    ctrl_c = signal.getsignal(signal.SIGINT)  # a server has a handler of its own
    if not callable(ctrl_c):
        raise KeyboardInterrupt
    ctrl_c(signal.SIGINT, frame)
