"""OUT.partial: the finished chunks of a batch, in SQLite so that each is kept whole or not at all.

Version 1 has two tables. `batch` holds one JSON object that says which input and flags the work
belongs to. `chunks` holds, for the `size` rows from index `start`, their part of OUT compressed
with zlib, and their errors as a JSON list of [line, cause].
"""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType

from solver.cli.batch.labels import Labelled
from solver.cli.options import Failure

FORMAT_VERSION = 1
_OTHER = {
    "input": "other input",
    "flags": "other flags",
    "version": "another version of ttt-solver",
}


class SavedWork:
    """A context manager. It turns SQLite's errors, in its block too, into one-line failures."""

    def __init__(self, out: Path, identity: dict[str, object]) -> None:
        self.path = out.with_name(out.name + ".partial")
        self._identity = identity
        self._unused = False

    def __enter__(self) -> SavedWork:
        try:
            self._db = sqlite3.connect(self.path, timeout=0, isolation_level=None)
        except sqlite3.Error as error:
            raise self._failure(error) from None
        try:
            self._claim()
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._db.close()
        if self._unused:
            self.path.unlink(missing_ok=True)
        if isinstance(error, sqlite3.Error | zlib.error):
            raise self._failure(error) from None

    def _claim(self) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # held to the end, against a second batch
        db.execute("BEGIN EXCLUSIVE")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            self._unused = True
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            db.execute("CREATE TABLE batch (identity)")
            db.execute("CREATE TABLE chunks (start INTEGER PRIMARY KEY, size, errors, output)")
            db.execute("INSERT INTO batch VALUES (?)", [json.dumps(self._identity)])
        db.execute("COMMIT")
        if db.execute("PRAGMA user_version").fetchone()[0] != FORMAT_VERSION:
            raise self._refusal(_OTHER["version"])
        theirs = json.loads(db.execute("SELECT identity FROM batch").fetchone()[0])
        for key, other in _OTHER.items():
            if theirs[key] != self._identity[key]:
                raise self._refusal(other)

    def add(self, start: int, labelled: Labelled) -> None:
        values = (
            start,
            labelled.size,
            json.dumps(labelled.errors),
            zlib.compress(labelled.output, 1),
        )
        self._unused = False
        self._db.execute("INSERT INTO chunks VALUES (?, ?, ?, ?)", values)

    def ranges(self) -> list[range]:
        found = self._db.execute("SELECT start, size FROM chunks ORDER BY start")
        return [range(start, start + size) for start, size in found]

    def row_count(self) -> int:
        return sum(map(len, self.ranges()))

    def outputs(self) -> Iterator[bytes]:
        for (output,) in self._db.execute("SELECT output FROM chunks ORDER BY start"):
            yield zlib.decompress(output)

    def errors(self) -> Iterator[tuple[int, str]]:
        for (errors,) in self._db.execute("SELECT errors FROM chunks ORDER BY start"):
            yield from json.loads(errors)

    def discard(self) -> None:
        """Delete the file on leaving the block."""
        self._unused = True

    def _refusal(self, other: str) -> Failure:
        return Failure(
            f"{self.path} holds work for {other}; delete it to start afresh, or choose another OUT"
        )

    def _failure(self, error: Exception) -> Failure:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return Failure(f"another batch is writing {self.path}")
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return Failure(
                f"cannot write {self.path}: {error}; make room, and run the same command"
            )
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            return Failure(f"cannot write {self.path}: {error}")
        return Failure(f"{self.path} is damaged ({error}); delete it to start afresh")
