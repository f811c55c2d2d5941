"""What our engine does under any protocol: read bounded lines, and start warm."""

from collections.abc import Iterator
from typing import TextIO

import solver

LINE_LIMIT = 64 * 1024


class TooLong(str):
    """The start of a line that is over the limit."""


def read_lines(stream: TextIO) -> Iterator[str]:
    """Each line that is not blank, as soon as it arrives."""
    while line := stream.readline(LINE_LIMIT + 1):
        if len(line) > LINE_LIMIT and not line.endswith("\n"):
            yield TooLong(line)
            while line and not line.endswith("\n"):
                line = stream.readline(LINE_LIMIT)
        elif line.strip():
            yield line.strip()


def warm_engine(game: str, memory: int, threads: int, book: bool) -> solver.Engine:
    """An engine that has loaded what it needs, so that no move pays for that on the clock."""
    engine = solver.Engine(memory=memory, threads=threads)
    for use_book in {False, book}:
        engine.play(solver.Position(game), nodes=1000, book=use_book)
    engine.clear()
    return engine
