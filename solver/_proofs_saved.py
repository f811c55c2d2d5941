"""The finished subproblems of a proof under way, on disk.

SQLite gives what resuming needs: a record is there whole or not at all after `kill -9` or a full
disk, and a second process is locked out.
"""

from __future__ import annotations

import json
import sqlite3
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from solver._errors import ProofError
from solver._position import Position
from solver._proofs_tree import Question, Tree
from solver._proofs_workers import Answer

APPLICATION = int.from_bytes(b"TTTW")
VERSION = 1

SCHEMA = f"""
    PRAGMA application_id = {APPLICATION};
    PRAGMA user_version = {VERSION};
    CREATE TABLE root (position TEXT NOT NULL);
    CREATE TABLE answers (
        record INTEGER PRIMARY KEY,
        position TEXT NOT NULL,
        attacker TEXT NOT NULL,
        holder TEXT,              -- null if the question was split
        moves TEXT NOT NULL,      -- if it was split: JSON pairs of cell and score, best first
        strategy BLOB NOT NULL
    )
"""


class SavedWork:
    def __init__(self, path: Path, root: Position) -> None:
        self.path = path
        self._empty = False
        # SQLite would not say why a file cannot be opened, and would overwrite one of one byte.
        with path.open("ab") as file:
            if file.tell() == 1:
                raise self._refusal("is not saved work of a proof")
        self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
        with ExitStack() as on_error:
            on_error.callback(self._database.close)
            self._open(str(root))
            on_error.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
        if self._empty:
            self.path.unlink(missing_ok=True)

    def _open(self, root: str) -> None:
        self._run("PRAGMA locking_mode = EXCLUSIVE")
        self._run("BEGIN EXCLUSIVE")
        if not self._run("SELECT name FROM sqlite_master"):
            for statement in SCHEMA.split(";"):
                self._run(statement)
            self._run("INSERT INTO root VALUES (?)", root)
        self._run("COMMIT")
        if self._run("PRAGMA application_id") != [(APPLICATION,)]:
            raise self._refusal("is not saved work of a proof")
        if self._run("PRAGMA user_version") != [(VERSION,)]:
            raise self._refusal("is saved work in another version's format")
        [(saved_root,)] = self._run("SELECT position FROM root")
        if saved_root != root:
            raise self._refusal(f"is saved work for another position, {saved_root}")
        self._empty = not self._run("SELECT record FROM answers LIMIT 1")
        # Waiting for the disk on every record would hold a cluster to about 100 a second. With a
        # log, a power cut can lose the last records but damages none.
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = NORMAL")

    def replay(self, tree: Tree) -> int:
        """Put the saved answers into a new tree, and count them.

        Their order decides which image of a position stands for the others, so it is kept.
        """
        rows = self._run("SELECT record, position, attacker, holder, moves FROM answers ORDER BY 1")
        try:
            for record, position, attacker, holder, moves in rows:
                question = tree.question(Position(position), attacker)
                if holder:
                    tree.solve(question, holder, record)
                else:
                    tree.split(question, json.loads(moves))
        except (ValueError, KeyError, TypeError):
            raise self._refusal("is damaged") from None
        return len(rows)

    def add(self, question: Question, answer: Answer) -> int:
        """Save an answer, and give its record's number."""
        holder, strategy, moves = answer
        row = str(question.position), question.attacker, holder, json.dumps(moves), strategy
        self._run("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?)", *row)
        self._empty = False
        return int(self._run("SELECT last_insert_rowid()")[0][0])

    def strategy(self, record: int) -> bytes:
        return bytes(self._run("SELECT strategy FROM answers WHERE record = ?", record)[0][0])

    def discard(self) -> None:
        """Have the file removed on closing."""
        self._empty = True

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_NOTADB:
                raise self._refusal("is not saved work of a proof") from None
            if code == sqlite3.SQLITE_CORRUPT:
                raise self._refusal("is damaged") from None
            if code == sqlite3.SQLITE_BUSY:
                raise OSError(f"{self.path} is in use by another process") from None
            raise OSError(f"cannot keep work in {self.path}: {error}") from None

    def _refusal(self, why: str) -> ProofError:
        return ProofError(f"{self.path} {why}; remove it or write the proof elsewhere")
