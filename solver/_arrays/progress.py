"""Tells the user how many rows are done."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TypeAlias

from solver._errors import InputError, quoted

Progress: TypeAlias = Callable[[int, int], object] | bool | None

_QUIET_SECONDS = 1.0


@contextmanager
def reporting(progress: Progress, total: int) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the rows done. `progress` is as in `solve_many`."""
    if callable(progress):
        yield lambda done: progress(done, total)
        progress(total, total)
        return
    if progress not in (None, True, False):
        raise InputError(f"progress is True, False or a function, not {quoted(progress)}")
    bar, start = None, monotonic()
    with ExitStack() as stack:

        def show(done: int) -> None:
            nonlocal bar
            if bar is not None:
                bar.update(done - bar.n)
            elif monotonic() - start >= _QUIET_SECONDS:
                from tqdm import tqdm  # slower to import than most calls

                hidden = None if progress is None else not progress
                bar = tqdm(total=total, initial=done, unit=" rows", leave=False, disable=hidden)
                stack.enter_context(bar)

        yield show
