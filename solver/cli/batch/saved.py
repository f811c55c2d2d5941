"""OUT.partial: the finished chunks of a batch.

Version 1 has two tables. `batch` holds one JSON object that says which input and flags the work
belongs to. `chunks` holds, for the `size` rows from index `start`, their part of OUT compressed
with zlib, and their errors as a JSON list of [line, cause]. A cause that starts with
"warning: " is about a row that was answered.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from solver._work_file import WorkFile
from solver.cli.batch.labels import WARNING, Job, Labelled, encoded
from solver.cli.batch.rows import Row
from solver.cli.options import Failure


class SavedChunks(WorkFile):
    APPLICATION = 0
    VERSION = 1
    SCHEMA = ("batch (identity)", "chunks (start INTEGER PRIMARY KEY, size, errors, output)")

    def __init__(self, out: Path, identity: dict[str, object]) -> None:
        super().__init__(out.with_name(out.name + ".partial"), json.dumps(identity))

    def add(self, start: int, labelled: Labelled) -> None:
        packed = json.dumps(labelled.errors), zlib.compress(labelled.output, 1)
        self._keep("INSERT INTO chunks VALUES (?, ?, ?, ?)", start, labelled.size, *packed)

    def forget_misread(self, rows: Iterator[Row], job: Job) -> int:
        """Drop the chunks that are not about these rows, and count the rows that they held.

        Chunks are placed by counting rows, and another version may have read the file otherwise.
        """
        dropped = passed = 0
        for span in self.ranges():
            ours = list(islice(rows, span.start - passed, span.stop - passed))
            passed = span.stop
            query = "SELECT errors, output FROM chunks WHERE start = ?"
            [(errors, output)] = self._run(query, span.start)
            bad_lines = [
                line for line, cause in json.loads(errors) if not cause.startswith(WARNING)
            ]
            positions = [row.position(job.hints) for row in ours]
            blank = job.writer.read_back(encoded(job.writer.line(row, "") for row in ours).decode())
            wanted = [
                (str(p or ""), others) for p, (_, others) in zip(positions, blank, strict=True)
            ]
            if job.writer.read_back(self._unpacked(output).decode()) != wanted or bad_lines != [
                row.line for row, position in zip(ours, positions, strict=True) if position is None
            ]:
                self._run("DELETE FROM chunks WHERE start = ?", span.start)
                dropped += len(span)
        return dropped

    def ranges(self) -> list[range]:
        found = self._rows("SELECT start, size FROM chunks ORDER BY start")
        return [range(start, start + size) for start, size in found]

    def row_count(self) -> int:
        return sum(map(len, self.ranges()))

    def outputs(self) -> Iterator[bytes]:
        for (output,) in self._rows("SELECT output FROM chunks ORDER BY start"):
            yield self._unpacked(output)

    def _unpacked(self, output: bytes) -> bytes:
        try:
            return zlib.decompress(output)
        except zlib.error:
            raise self._refusal("is damaged") from None

    def errors(self) -> Iterator[tuple[int, str]]:
        for (errors,) in self._rows("SELECT errors FROM chunks ORDER BY start"):
            yield from json.loads(errors)

    def _check_subject(self, saved: str, wanted: str) -> None:
        theirs = json.loads(saved)
        for key, value in json.loads(wanted).items():
            if theirs[key] != value:
                raise self._refusal(f"holds work for other {key}")

    def _refusal(self, why: str) -> Failure:
        return Failure(f"{self.path} {why}; delete it to start afresh, or choose another OUT")
