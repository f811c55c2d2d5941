"""Putting a file through the checker, and every part that it rests on."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import IO, NamedTuple, cast

from solver import _checker
from solver._cluster import Workers
from solver._errors import PositionError, ProofError
from solver._files import naming
from solver._position import Position
from solver._proofs.folder import part_path, require_shared


@dataclass(frozen=True)
class Proof:
    """What the checker found that a file proves."""

    __module__ = "solver"

    position: Position
    value: str  # for the side to move
    nodes: int  # in the strategies
    lemmas: int
    size: int  # of the file, or of a folder's claim and parts, in bytes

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


class Checked(NamedTuple):
    nodes: int
    lemmas: int
    size: int
    given: list[bytes]


def check(
    file: IO[bytes],
    folder: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Proof:
    """`folder` has the parts, if the file is a folder's claim."""
    counted = _Counted(file)
    try:
        text, value, nodes, lemmas, given = _checker.check(cast("IO[bytes]", counted))
        position = Position(text)
    except _checker.Rejected as error:
        raise ProofError(str(error)) from None
    except PositionError as error:
        raise ProofError(f"the claim is about a position that cannot arise: {error}") from None
    size = counted.size
    if given:
        if folder is None:
            raise ProofError("this is only the claim of a proof; verify its whole folder")
        for part in _check_parts(folder, given, jobs, scheduler):
            nodes, lemmas, size = nodes + part.nodes, lemmas + part.lemmas, size + part.size
    return Proof(position, value, nodes, lemmas, size)


def check_part(folder: Path, statement: bytes) -> Checked:
    require_shared(folder)
    path = part_path(folder, statement)
    name = path.relative_to(folder).as_posix()
    if not path.is_file():
        raise ProofError(f"part {name} is missing")
    try:
        with naming(path), path.open("rb") as file:
            _, _, nodes, lemmas, given = _checker.check(file, statement)
            return Checked(nodes, lemmas, file.tell(), given)
    except _checker.Rejected as error:
        raise ProofError(f"part {name}: {error}") from None


def _check_parts(
    folder: Path, given: list[bytes], jobs: int | None, scheduler: str | None
) -> Iterator[Checked]:
    with closing(_Owed(given)) as owed:
        for part in _checked(folder, owed, jobs, scheduler):
            owed.add(part.given)
            yield part


def _checked(
    folder: Path, owed: _Owed, jobs: int | None, scheduler: str | None
) -> Iterator[Checked]:
    def waiting() -> Iterator[tuple[bytes, Callable[[Event], Checked]]]:
        for statement in iter(owed.take, None):
            yield statement, partial(_check_on_worker, folder.absolute(), statement)

    if jobs is None and scheduler is None:  # on this thread, where Ctrl-C stops the checker
        yield from (check_part(folder, statement) for statement in iter(owed.take, None))
        return
    with Workers(jobs, scheduler) as workers:
        yield from (part for _, part in workers.run(waiting))


def _check_on_worker(folder: Path, statement: bytes, cancel: Event) -> Checked:
    return check_part(folder, statement)


class _Owed:
    """The statements that were taken as given. Each comes out once."""

    def __init__(self, statements: list[bytes]) -> None:
        self._database = sqlite3.connect("")  # with no name, it spills to disk as it grows
        self._database.execute("CREATE TABLE owed (number INTEGER PRIMARY KEY, statement UNIQUE)")
        self._taken = 0
        self.add(statements)

    def add(self, statements: list[bytes]) -> None:
        self._database.executemany("INSERT OR IGNORE INTO owed VALUES (NULL, ?)", zip(statements))

    def take(self) -> bytes | None:
        query = "SELECT * FROM owed WHERE number > ? ORDER BY number LIMIT 1"
        row = self._database.execute(query, [self._taken]).fetchone()
        if row is None:
            return None
        self._taken = row[0]
        return bytes(row[1])

    def close(self) -> None:
        self._database.close()


class _Counted:
    """A file that knows how much was read from it, which a pipe cannot say."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.size = file, 0

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.size += len(data)
        return data
