"""`--table FILE`: an engine that goes on from FILE, and is saved there as it works."""

from __future__ import annotations

import os
from collections.abc import Callable
from time import monotonic
from typing import Any

import solver
from solver.cli import stopping

SECONDS_PER_SAVE = 600


class KeptTable:
    def __init__(self, path: str, memory: int, threads: int) -> None:
        self._path, self._saved_at, self._has_searched = path, monotonic(), False
        if os.path.exists(path):
            self._engine = solver.Engine.load(path, memory, threads)
        else:
            self._engine = solver.Engine(memory, threads)
            self._engine.save(path)  # a path that cannot be written is refused before the work
        solver.OutputFile(path, "search table").remove_leftovers()

    def __enter__(self) -> KeptTable:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_searched:
            with stopping.saving():
                self._engine.save(self._path)

    def solve(
        self,
        position: solver.Position,
        progress: Callable[[solver.Result], object],
        **keywords: Any,
    ) -> solver.Result:
        def watch(result: solver.Result) -> None:
            progress(result)
            if monotonic() - self._saved_at >= SECONDS_PER_SAVE:
                self._engine.save(self._path)
                self._saved_at = monotonic()

        self._has_searched = True
        return self._engine.solve(position, progress=watch, **keywords)
