"""SavedChunks: the finished rows of a long job, which is what `batch` keeps in OUT.partial.

Version 1 has two tables. `batch` holds one JSON object that says which input and flags the work
belongs to. `chunks` holds, for the `size` rows from index `start`, their output compressed with
zlib, and their errors as a JSON list of [line, cause]. A cause that starts with "warning: " is
about a row that was answered, and is ignored.
"""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Mapping
from pathlib import Path

from solver._work_file import WorkFile


class SavedChunks(WorkFile):
    """Runs of finished rows in a file that outlasts a kill or a full disk. A context manager.

    `identity` is all that decides the output, as JSON values by name. Raises OSError if the file
    holds work for another identity, is damaged, or is in use.
    """

    __module__ = "solver"

    APPLICATION = 0
    VERSION = 1
    SCHEMA = ("batch (identity)", "chunks (start INTEGER PRIMARY KEY, size, errors, output)")

    def __init__(self, path: str | os.PathLike[str], identity: Mapping[str, object]) -> None:
        super().__init__(Path(path), json.dumps(identity))

    def add(self, rows: range, output: bytes, errors: list[tuple[int, str]]) -> None:
        """Keep the output of these rows, and the line and cause of each bad one."""
        packed = json.dumps(errors), zlib.compress(output, 1)
        self._keep("INSERT INTO chunks VALUES (?, ?, ?, ?)", rows.start, len(rows), *packed)

    def ranges(self) -> list[range]:
        """The rows of each chunk, in order."""
        found = self._run("SELECT start, size FROM chunks ORDER BY start")
        return [range(start, start + size) for start, size in found]

    def output(self, rows: range) -> bytes:
        [(packed,)] = self._run("SELECT output FROM chunks WHERE start = ?", rows.start)
        try:
            return zlib.decompress(packed)
        except zlib.error:
            raise self._refusal("is damaged") from None

    def errors(self, rows: range) -> list[tuple[int, str]]:
        [(text,)] = self._run("SELECT errors FROM chunks WHERE start = ?", rows.start)
        return [(line, why) for line, why in json.loads(text) if not why.startswith("warning: ")]

    def forget(self, rows: range) -> None:
        self._run("DELETE FROM chunks WHERE start = ?", rows.start)

    def _check_subject(self, saved: str, wanted: str) -> None:
        theirs = json.loads(saved)
        for key, value in json.loads(wanted).items():
            if theirs.get(key) != value:
                raise self._refusal(f"holds work for other {key}")

    def _refusal(self, why: str) -> OSError:
        return OSError(f"{self.path} {why}; delete it to start afresh, or choose another output")
