"""Text with boards of several lines each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from solver import InputError
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, Row, Source, are_few
from solver.cli.batch.text import Line


def read_pictures(
    lines: Callable[[], Iterator[Line]], sample: list[Row], has_rows: bool, hints: Hints
) -> Source | None:
    """A board ends at a gap, or else after as many lines as it has rows. None if neither fits.

    `sample` is the first lines, and `has_rows` says whether those could be a position each.
    """
    height = math.prod(hints.games[0].shape[:-1])

    def between_gaps(lines: Iterable[Line]) -> Iterator[Row]:
        return _joined(lines, lambda index, number: number - index)

    def by_height(lines: Iterable[Line]) -> Iterator[Row]:
        return _joined(lines, lambda index, number: index // height)

    def fits(cut: Callable[[Iterable[Line]], Iterator[Row]]) -> bool:
        boards = list(cut((row.line, row.text) for row in sample))
        if len(sample) == SAMPLE_ROWS:
            boards.pop()  # the sample may end within it
        good = sum("\n" in board.text and board.fits(hints) for board in boards)
        return good > 0 and are_few(len(boards) - good, len(boards))

    has_gaps = sample[-1].line - sample[0].line >= len(sample)
    if has_rows and not has_gaps:
        return None
    if fits(between_gaps):
        cut = between_gaps
    elif not has_rows and fits(by_height):
        cut = by_height
        if sum(1 for _ in lines()) % height:
            raise InputError(f"not every board has {height} lines; put an empty line after each")
    else:
        return None
    # Three boards of classic, or three numbered lines of nine cells, may look like one cube.
    if not hints.game and (has_rows or cut is by_height or not has_gaps):
        first = next(cut(lines())).position(hints)
        if not first or first.game != "classic":
            raise InputError("the lines could be boards of several sizes; give --game")
    return Source(lambda: cut(lines()), sum(1 for _ in cut(lines())))


def _joined(lines: Iterable[Line], board_of: Callable[[int, int], int]) -> Iterator[Row]:
    for _, group in groupby(enumerate(lines), lambda each: board_of(each[0], each[1][0])):
        numbers, texts = zip(*(line for _, line in group), strict=True)
        yield Row(numbers[0], "\n".join(texts))
