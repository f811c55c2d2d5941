"""Proving a position's value, and verifying such a proof."""

from __future__ import annotations

import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import EllipsisType
from typing import IO, TYPE_CHECKING, Any, cast

from solver import _checker
from solver._cluster import check_choice
from solver._errors import InputError, PositionError
from solver._errors import ProofError as ProofError
from solver._files import naming, remove_leftovers, replacing
from solver._position import Position
from solver._proofs.driver import ProofProgress, settle
from solver._proofs.format import write_proof
from solver._proofs.saved import SavedAnswers
from solver._proofs.tree import Tree
from solver._proofs.workers import open_workers
from solver._search import Engine

if TYPE_CHECKING:
    from solver._position import Marks

__all__ = ["Proof", "ProofError", "ProofProgress", "prove", "verify"]


@dataclass(frozen=True)
class Proof:
    """What the checker found that a file proves."""

    __module__ = "solver"

    position: Position
    value: str  # for the side to move
    nodes: int  # in the strategies
    lemmas: int
    size: int  # of the file, in bytes

    def to_dict(self) -> dict[str, object]:
        """The object that `--json` prints."""
        return {
            "position": str(self.position),
            "game": self.position.game,
            "to_move": self.position.to_move,
            "value": self.value,
            "nodes": self.nodes,
            "lemmas": self.lemmas,
            "size": self.size,
        }


def verify(path: str | os.PathLike[str]) -> Proof:
    """Check a proof file against the rules alone. Raises ProofError unless it holds."""
    with naming(path), open(path, "rb") as file:
        return check(file)


def prove(
    position: Any,
    path: str | os.PathLike[str],
    *,
    game: str | None = None,
    to_move: str | None = None,
    board: int | str | EllipsisType | None = ...,
    order: str | None = None,
    marks: Marks = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    budget: int | None = None,
    memory: int = 256,
    threads: int = 1,
    progress: Callable[[ProofProgress], object] | None = None,
) -> Proof:
    """Solve a position and write a verified proof of its value to `path`, whole or not at all.

    The work runs in this process, in `jobs` new ones, or on the Dask cluster at `scheduler`.
    A subproblem that takes more than `budget` nodes is split, and each worker has a table of
    `memory` MiB, and `threads` threads. Finished subproblems are kept in `path` + ".work" until
    the proof is written, and the same call goes on from them.
    """
    root = Position(position, game=game, to_move=to_move, board=board, order=order, marks=marks)
    target = Path(path)
    check_choice(jobs, scheduler)
    if budget is None:
        budget = root._game.proof_budget
    if not 1 <= budget < 2**63:
        raise InputError(f"the budget must be from 1 to 2**63 - 1 nodes, not {budget}")
    # This also refuses a bad size before any work, unless it is for other machines to judge.
    engine = Engine(memory if scheduler is None else min(memory, 16), threads)
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(target))

    with SavedAnswers(target.with_name(target.name + ".work"), root) as saved:
        remove_leftovers(target)
        tree = Tree(root)
        state = ProofProgress(resumed=saved.replay(tree))
        report = progress or (lambda _: None)
        if not tree.settled():
            with open_workers(engine, jobs, scheduler, budget, memory) as workers:
                tree.expect(engine.solve(root, nodes=min(budget, 100_000)).score)
                state = settle(tree, workers, saved, state, report)

        # An unnamed file leaves no litter if we are killed in these two long steps.
        with naming(target), tempfile.TemporaryFile(dir=target.parent) as draft:
            report(state._replace(stage="writing"))
            write_proof(draft, tree, saved.strategy)
            report(state._replace(stage="verifying"))
            draft.seek(0)
            try:
                proof = check(draft)
            except ProofError as error:
                raise ProofError(
                    f"the proof built from {saved.path} fails its check, so remove that file and "
                    f"start again: {error}"
                ) from None
            draft.seek(0)
            with replacing(target) as file:
                shutil.copyfileobj(draft, file)
        saved.discard()
    return proof


class _Counted:
    """A file that knows how much was read from it, which a pipe cannot say."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.size = file, 0

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.size += len(data)
        return data


def check(file: IO[bytes]) -> Proof:
    counted = _Counted(file)
    try:
        text, value, nodes, lemmas = _checker.check(cast("IO[bytes]", counted))
        position, _ = Position._read(text)
    except _checker.Rejected as error:
        raise ProofError(str(error)) from None
    except PositionError as error:
        raise ProofError(f"the claim is about a position that cannot arise: {error}") from None
    return Proof(position, value, nodes, lemmas, counted.size)
