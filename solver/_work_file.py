"""Unfinished work on disk, for `prove` and `batch`.

SQLite gives what resuming needs: a record is there whole or not at all after `kill -9` or a full
disk, and a second process is locked out.
"""

from __future__ import annotations

import errno
import os
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, ClassVar, Self


class WorkFile(ABC):
    """A context manager. A file that holds no work is removed on leaving it."""

    APPLICATION: ClassVar[int]
    VERSION: ClassVar[int]
    SCHEMA: ClassVar[tuple[str, ...]]

    def __init__(self, path: Path, subject: str) -> None:
        """`subject` says what the work is about. The schema's first table keeps it."""
        self.path = path
        self._empty = False
        self._check_file()
        self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
        with ExitStack() as on_error:
            on_error.push(self)
            self._claim(subject)
            on_error.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
        if self._empty:
            self.path.unlink(missing_ok=True)

    def discard(self) -> None:
        """Have the file removed on closing."""
        self._empty = True

    @abstractmethod
    def _refusal(self, why: str) -> Exception:
        """The error for a file that cannot serve, which also says what to do about it."""

    @abstractmethod
    def _check_subject(self, saved: str, wanted: str) -> None:
        """Raise a refusal unless the saved work is about what is wanted."""

    def _check_file(self) -> None:
        """SQLite would not say why a file cannot be opened, and would overwrite one of one byte.

        A file that exists is never opened here: closing it would drop every POSIX lock that
        this process holds on it.
        """
        with suppress(FileExistsError):
            self.path.touch(exist_ok=False)
        if self.path.is_dir() or not os.access(self.path, os.R_OK | os.W_OK):
            code = errno.EISDIR if self.path.is_dir() else errno.EACCES
            raise OSError(code, os.strerror(code), str(self.path))
        if self.path.stat().st_size == 1:
            raise self._stranger()

    def _claim(self, subject: str) -> None:
        subjects, records = (table.partition(" ")[0] for table in self.SCHEMA)
        self._run("PRAGMA locking_mode = EXCLUSIVE")  # held to the end
        self._run("BEGIN EXCLUSIVE")
        if not self._run("SELECT name FROM sqlite_master"):
            self._empty = True
            self._run(f"PRAGMA application_id = {self.APPLICATION}")
            self._run(f"PRAGMA user_version = {self.VERSION}")
            for table in self.SCHEMA:
                self._run(f"CREATE TABLE {table}")
            self._run(f"INSERT INTO {subjects} VALUES (?)", subject)
        self._run("COMMIT")
        tables = self._run("SELECT name FROM sqlite_master WHERE name = ?", subjects)
        if self._run("PRAGMA application_id") != [(self.APPLICATION,)] or not tables:
            raise self._stranger()
        if self._run("PRAGMA user_version") != [(self.VERSION,)]:
            raise self._refusal("is saved work in another version's format")
        saved = self._run(f"SELECT * FROM {subjects}")
        if len(saved) != 1:
            raise self._refusal("is damaged")
        self._check_subject(saved[0][0], subject)
        self._empty = not self._run(f"SELECT 1 FROM {records} LIMIT 1")

    def _keep(self, statement: str, *values: object) -> None:
        self._run(statement, *values)
        self._empty = False

    def _run(self, statement: str, *values: object) -> list[Any]:
        return list(self._rows(statement, *values))

    def _rows(self, statement: str, *values: object) -> Iterator[Any]:
        try:
            yield from self._database.execute(statement, values)
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._stranger() from None
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise self._refusal("is damaged") from None
            if code == sqlite3.SQLITE_BUSY:
                raise OSError(f"{self.path} is in use by another process") from None
            full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
            advice = "; make room, and run the same command" if full else ""
            raise OSError(f"cannot keep work in {self.path}: {error}{advice}") from None

    def _stranger(self) -> Exception:
        return self._refusal("is damaged, or is not saved work of this command")
