"""Proving a position's value, and verifying such a proof."""

from __future__ import annotations

import errno
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import EllipsisType
from typing import IO, Any

from solver._cluster import check_choice
from solver._errors import InputError
from solver._errors import ProofError as ProofError
from solver._files import naming, remove_leftovers, replacing
from solver._output_file import OutputFile
from solver._position import Position
from solver._proofs.checking import Proof, check
from solver._proofs.driver import ProofProgress, settle
from solver._proofs.folder import CLAIM, path_of, write_part
from solver._proofs.format import claim_file, lemma_numbers, write_proof
from solver._proofs.saved import SavedAnswers
from solver._proofs.tree import Tree
from solver._proofs.workers import IN_PART, open_workers
from solver._search import Engine
from solver._typing import Marks

__all__ = ["Proof", "ProofError", "ProofProgress", "prove", "verify"]


def verify(
    path: str | os.PathLike[str] | IO[bytes],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Proof:
    """Check a proof against the rules alone. Raises ProofError unless it holds.

    `path` is a file, a folder, or a file that is open in binary mode.
    A folder's parts are checked in this process, in `jobs` new ones, or on a Dask cluster.
    """
    check_choice(jobs, scheduler)
    if not isinstance(path, (str, os.PathLike)):
        return check(path)
    folder = Path(path) if os.path.isdir(path) else None
    if folder is not None:
        path = folder / CLAIM
        if not path.is_file():
            raise ProofError(f"the folder has no file named {CLAIM}, so it is no finished proof")
    with naming(path), open(path, "rb") as file:
        return check(file, folder, jobs, scheduler)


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
    parts: bool = False,
    progress: Callable[[ProofProgress], object] | None = None,
) -> Proof:
    """Solve a position and write a verified proof of its value to `path`, whole or not at all.

    The work runs in this process, in `jobs` new ones, or on the Dask cluster at `scheduler`.
    A subproblem that takes more than `budget` nodes is split, and each worker has a table of
    `memory` MiB, and `threads` threads. Finished subproblems are kept in `path` + ".work" until
    the proof is written, and the same call goes on from them. With `parts`, `path` is a folder,
    to which each worker writes its own strategies.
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
    folder = target.absolute() if parts else None
    if target.exists() and target.is_dir() != parts:
        code = errno.ENOTDIR if parts else errno.EISDIR
        raise OSError(code, os.strerror(code), str(target))
    if not target.name:
        raise InputError(f"give the folder by its name, not as {target}")
    if not parts:
        OutputFile(target, "proof")  # refuses a wrong path before the work

    with SavedAnswers(target.with_name(target.name + ".work"), root) as saved:
        remove_leftovers(target)
        if parts:
            target.mkdir(exist_ok=True)
        tree = Tree(root)
        state = ProofProgress(resumed=saved.replay(tree, folder))
        report = progress or (lambda _: None)
        if not tree.settled():
            with open_workers(engine, jobs, scheduler, budget, memory, folder) as workers:
                tree.expect(engine.solve(root, nodes=min(budget, 100_000)).score)
                state = settle(tree, workers, saved, state, report)

        report(state._replace(stage="writing"))
        with naming(target), _draft(tree, saved, target, folder) as draft:
            report(state._replace(stage="verifying"))
            draft.seek(0)
            try:
                proof = check(draft, folder, jobs, scheduler)
            except ProofError as error:
                raise ProofError(
                    f"the proof built from {saved.path} fails its check, so remove that file and "
                    f"start again: {error}"
                ) from None
            draft.seek(0)
            with replacing(target / CLAIM if parts else target) as file:
                shutil.copyfileobj(draft, file)
        saved.discard()
    return proof


@contextmanager
def _draft(
    tree: Tree, saved: SavedAnswers, target: Path, folder: Path | None
) -> Iterator[IO[bytes]]:
    """The file that makes the claim, not yet checked."""
    if folder is None:
        # An unnamed file leaves no litter if we are killed while writing or checking it.
        with tempfile.TemporaryFile(dir=target.parent) as draft:
            write_proof(draft, tree, saved.strategy)
            yield draft
        return
    needed = lemma_numbers(tree)
    for question in needed:
        strategy = None if question.record is None else saved.strategy(question.record)
        if strategy != IN_PART:
            write_part(folder, question, strategy)
    for question in tree.solved():
        if question not in needed:
            path_of(folder, question).unlink(missing_ok=True)
    yield io.BytesIO(claim_file(tree))
