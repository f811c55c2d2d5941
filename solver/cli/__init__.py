"""The `ttt-solve` command: picks the subcommand, and turns errors into exit statuses."""

from __future__ import annotations

import errno
import io
import os
import sys
from types import ModuleType

from solver import InputError
from solver.cli import stopping
from solver.cli.options import BAD_INPUT, FAILED, Failure, report, worded

# Each is a module here with `run(argv) -> int`, imported only when it is called.
COMMANDS = {
    "play": "play in the terminal",
    "serve": "serve the web page and its HTTP API",
    "review": "find the blunders in game records",
    "puzzles": "make puzzles, or a worksheet of them",
    "batch": "label a file of positions",
    "precompute-table": "write the whole 3x3 table to a file",
    "engine": "speak UGI or CodinGame's protocol",
    "match": "play two engines against each other",
    "prove": "write a proof of a position's value",
    "cost": "estimate what a proof would take",
    "verify": "check a proof",
    "tree": "show what minimax or alpha-beta visits",
    "perft": "count move sequences",
    "bench": "time a fixed set of searches",
}
# These are slow to import too, and most runs do without them. Write `cli.status.line()`.
_ON_FIRST_USE = ("json_lines", "kept_table", "server", "status")


def __getattr__(name: str) -> ModuleType:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'solver.cli' has no attribute {name!r}")
    return _load(name)


def _load(name: str) -> ModuleType:
    return __import__(f"solver.cli.{name}", fromlist=["__name__"])


def main(argv: list[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    _prepare_streams()
    try:
        try:
            with stopping.like_ctrl_c():
                return _dispatch(sys.argv[1:] if argv is None else argv)
        finally:
            _flush_output()
    except KeyboardInterrupt:
        return stopping.exit_status()
    except OSError as error:
        if _is_closed_pipe(error):
            return 0  # the reader has all that it wanted
        cause = error.strerror or str(error)
        report(cause if error.filename is None else f"{error.filename}: {cause}")
        return FAILED
    except Failure as error:
        report(str(error))
        return FAILED
    except MemoryError:
        report("out of memory; try a smaller --memory")
        return FAILED
    except InputError as error:
        report(worded(error))
        return BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None  # with a name, it is the name that is invalid
    return isinstance(error, BrokenPipeError)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed, as by `>&-`
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    # Output is UTF-8, like input: the code page of a Windows pipe lacks signs that we draw with.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")


def _dispatch(argv: list[str]) -> int:
    command = "solve"
    if argv and argv[0] in COMMANDS:
        command, *argv = argv
    status: int = _load(command.replace("-", "_")).run(argv)
    return status


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Otherwise Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
