"""Tells the user how many rows are done."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from tqdm import tqdm

from solver._errors import InputError, quoted

Progress: TypeAlias = Callable[[int, int], object] | bool | None

_QUIET_SECONDS = 1.0


@contextmanager
def reporting(progress: Progress, total: int, *, brief: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the rows done. `progress` is as in `solve_many`."""
    if callable(progress):
        yield lambda done: progress(done, total)
        progress(total, total)
        return
    if progress not in (None, True, False):
        raise InputError(f"progress is True, False or a function, not {quoted(progress)}")
    if brief:  # making a bar would take longer than the work
        yield lambda done: None
        return
    hidden = None if progress is None else not progress  # None hides it off a terminal
    with tqdm(total=total, unit=" rows", leave=False, disable=hidden, delay=_QUIET_SECONDS) as bar:
        yield lambda done: bar.update(done - bar.n)
