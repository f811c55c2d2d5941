"""Keeping the workers busy with the subproblems that matter, until a tree is settled."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from itertools import islice
from typing import NamedTuple

from solver._proofs.saved import SavedAnswers
from solver._proofs.tree import Question, Tree
from solver._proofs.workers import Answer, Workers

REPORT_SECONDS = 0.5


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
    workers: Workers,
    saved: SavedAnswers,
    state: ProofProgress,
    report: Callable[[ProofProgress], object],
) -> ProofProgress:
    running: dict[Question, Future[Answer]] = {}
    finished = threading.Event()
    while not tree.settled():
        count = workers.threads()
        waiting = (question for question in tree.frontier() if question not in running)
        # With no workers yet, one waiting task lets an adaptive cluster know to start some.
        for question in islice(waiting, max(0, max(count, 1) - len(running))):
            running[question] = workers.submit(str(question.position), question.attacker)
            running[question].add_done_callback(lambda _: finished.set())
        state = state._replace(running=len(running), workers=count)
        report(state)

        finished.wait(REPORT_SECONDS)
        finished.clear()
        for question in [question for question, future in running.items() if future.done()]:
            holder, _, moves = answer = running.pop(question).result()
            record = saved.add(question, answer)
            if holder:
                tree.solve(question, holder, record)
                state = state._replace(solved=state.solved + 1)
            else:
                tree.split(question, moves)
                state = state._replace(split=state.split + 1)
        for question in [question for question in running if not tree.matters(question)]:
            running.pop(question).cancel()
            state = state._replace(cancelled=state.cancelled + 1)
    return state._replace(running=0)
