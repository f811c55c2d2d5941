"""Keeping the workers busy with the subproblems that matter, until a tree is settled."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from threading import Event
from typing import NamedTuple

from solver._proofs.saved import SavedAnswers
from solver._proofs.tree import Question, Tree
from solver._proofs.workers import Answer, Solvers


class ProofProgress(NamedTuple):
    """Counts of subproblems, but for `workers`."""

    stage: str = "searching"  # then "writing", then "verifying"
    resumed: int = 0  # solved or split by earlier runs
    solved: int = 0
    split: int = 0
    cancelled: int = 0
    running: int = 0
    workers: int = 0


def settle(
    tree: Tree,
    solvers: Solvers,
    saved: SavedAnswers,
    state: ProofProgress,
    report: Callable[[ProofProgress], object],
) -> ProofProgress:
    workers, task = solvers

    def waiting() -> Iterator[tuple[Question, Callable[[Event], Answer]]]:
        nonlocal state
        for question in workers.running:
            if not tree.matters(question):
                workers.cancel(question)
                state = state._replace(cancelled=state.cancelled + 1)
        running = set(workers.running)
        frontier = () if tree.settled() else tree.frontier()
        return (
            (question, partial(task, str(question.position), question.attacker))
            for question in frontier
            if question not in running
        )

    def watch(threads: int) -> None:
        nonlocal state
        state = state._replace(running=len(workers.running), workers=threads)
        report(state)

    # What matters changes with each answer, so no task waits at a worker.
    for question, answer in workers.run(waiting, per_thread=1, watch=watch):
        holder, _, moves = answer
        record = saved.add(question, answer)
        if holder:
            tree.solve(question, holder, record)
            state = state._replace(solved=state.solved + 1)
        else:
            tree.split(question, moves)
            state = state._replace(split=state.split + 1)
    return state._replace(running=0)
