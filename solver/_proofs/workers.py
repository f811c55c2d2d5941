"""One subproblem of a proof, and the two places where it can run: a thread, or Dask."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from solver import _checker, _kernel
from solver._cluster import Workers
from solver._position import Position
from solver._proofs.folder import require_shared, write_part
from solver._proofs.tree import OTHER, Question
from solver._search import Engine

ESTIMATE_NODES = 2_000_000
IN_PART = b""  # stands for a strategy that the worker wrote to the proof's folder

# The holder and its strategy; or None, and every legal cell with its score, best first.
Answer = tuple[str | None, bytes, list[tuple[int, float]]]

_worker_thread = threading.local()


class Solvers(NamedTuple):
    workers: Workers
    task: Callable[[str, str, threading.Event], Answer]  # of a position and its attacker


def answer(
    engine: Engine,
    budget: int,
    folder: Path | None,
    text: str,
    attacker: str,
    cancel: threading.Event,
) -> Answer:
    """Decide whether the attacker wins, or else rank the moves for a split."""
    if folder is not None:
        require_shared(folder)
    position = Position(text)
    holder = attacker
    try:
        strategy = engine._strategy(position, holder, True, nodes=budget, cancel=cancel)
    except _kernel.FalseClaim:
        holder = OTHER[attacker]
        strategy = engine._strategy(position, holder, False, nodes=budget, cancel=cancel)
    if strategy is not None and _fits_a_lemma(strategy):
        if folder is None:
            return holder, strategy, []
        write_part(folder, Question(position, attacker, holder), strategy)
        return holder, IN_PART, []
    nodes = min(budget, ESTIMATE_NODES)
    moves = engine.solve(position, nodes=nodes, all_moves=True, cancel=cancel).moves
    assert moves is not None
    return None, b"", [(each.move.cell, each.score) for each in moves]


def _fits_a_lemma(strategy: bytes) -> bool:
    return len(strategy) <= _checker.MAX_STREAM and strategy.count(0xF0) <= _checker.MAX_BRANCHES


def answer_on_worker(memory: int, threads: int, *arguments: Any) -> Answer:
    """A worker's thread keeps its table, as neighbouring tasks share positions."""
    if getattr(_worker_thread, "sizes", None) != (memory, threads):
        _worker_thread.engine, _worker_thread.sizes = Engine(memory, threads), (memory, threads)
    return answer(_worker_thread.engine, *arguments)


@contextmanager
def open_workers(
    engine: Engine,
    jobs: int | None,
    scheduler: str | None,
    budget: int,
    memory: int,
    folder: Path | None,
) -> Iterator[Solvers]:
    """Leaving the block stops whatever still runs."""
    if jobs is None and scheduler is None:
        task = partial(answer, engine, budget, folder)
    else:
        task = partial(answer_on_worker, memory, engine.threads, budget, folder)
    with Workers(jobs, scheduler) as workers:
        yield Solvers(workers, task)
