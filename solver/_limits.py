"""Checks the limits that callers set, and puts them in the kernel's terms."""

from __future__ import annotations

from solver._cpu import MEMORY_MIB
from solver._errors import InputError

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY = 256
MAX_THREADS = 256
_NO_LIMIT = -1


def whole(name: str, number: object, least: int = 0) -> int:
    """`number` as an int. 1e6 is one too, since that is how people write a million."""
    if type(number) is int and number >= least:
        return number
    if isinstance(number, float) and number.is_integer():
        return whole(name, int(number), least)
    if not isinstance(number, int) and hasattr(number, "__index__"):
        return whole(name, number.__index__(), least)
    raise InputError(f"{name} must be a whole number, {least} or more, not {number!r}")


def limits(time: float | None, nodes: int | None, depth: int | None) -> tuple[float, int, int]:
    if time is None:
        time = DEFAULT_SECONDS if nodes is None and depth is None else float("inf")
    elif isinstance(time, bool) or not hasattr(time, "__float__") or not time >= 0:
        raise InputError(f"time must be a number of seconds, 0 or more, not {time!r}")
    return (
        float(time),
        _NO_LIMIT if nodes is None else min(whole("nodes", nodes), 1 << 62),
        _NO_LIMIT if depth is None else min(whole("depth", depth), 1 << 30),
    )


def resources(memory: int, threads: int) -> tuple[int, int]:
    memory, threads = whole("memory", memory, 1), whole("threads", threads, 1)
    if memory > MEMORY_MIB:
        raise InputError(f"memory is {memory} MiB, but this machine has {MEMORY_MIB} MiB")
    if threads > MAX_THREADS:
        raise InputError(f"threads must be at most {MAX_THREADS}, not {threads}")
    return memory, threads
