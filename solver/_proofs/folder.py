"""A proof as a folder: a part for each subproblem, and a claim that rests on them."""

from __future__ import annotations

import hashlib
from pathlib import Path

from solver._files import replacing
from solver._proofs.format import part_file, statement
from solver._proofs.tree import Question

CLAIM = "claim"


def part_path(folder: Path, statement: bytes) -> Path:
    """The name only finds the part: the checker compares the statement with what is inside."""
    digest = hashlib.sha256(statement).hexdigest()
    return folder / digest[:2] / digest[2:32]


def path_of(folder: Path, question: Question) -> Path:
    return part_path(folder, statement(question))


def write_part(folder: Path, question: Question, strategy: bytes | None) -> None:
    path, data = path_of(folder, question), part_file(question, strategy)
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def require_shared(folder: Path) -> None:
    if not folder.is_dir():
        raise OSError(f"a worker cannot see {folder}; parts need a disk that every worker shares")
