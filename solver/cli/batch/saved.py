"""OUT.partial: the finished chunks of a batch.

Version 1 has two tables. `batch` holds one JSON object that says which input and flags the work
belongs to. `chunks` holds, for the `size` rows from index `start`, their part of OUT compressed
with zlib, and their errors as a JSON list of [line, cause].
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from solver._work_file import WorkFile
from solver.cli.batch.labels import Labelled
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

    def ranges(self) -> list[range]:
        found = self._rows("SELECT start, size FROM chunks ORDER BY start")
        return [range(start, start + size) for start, size in found]

    def row_count(self) -> int:
        return sum(map(len, self.ranges()))

    def outputs(self) -> Iterator[bytes]:
        for (output,) in self._rows("SELECT output FROM chunks ORDER BY start"):
            try:
                yield zlib.decompress(output)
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
