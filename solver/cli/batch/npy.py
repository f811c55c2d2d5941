"""Reading a .npy array of boards, or of position strings, a slice at a time."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from solver import InputError
from solver.cli.batch.columns import listed_columns
from solver.cli.batch.rows import Hints, Row, Source

_SLICE = 4096
_ULTIMATE_WITH_BOARD = (82,)


def read_npy(path: Path, hints: Hints) -> Source:
    try:
        array = np.load(path, mmap_mode="r")
    except (ValueError, EOFError) as error:
        raise InputError(f"the input is not a whole .npy of numbers or text: {error}") from None
    columns: slice | list[int] = slice(None)
    if hints.columns:
        listed = listed_columns([], hints)
        if not listed or listed[1] or array.ndim != 2 or max(listed[0]) >= array.shape[1]:
            raise InputError(f"an array of shape {array.shape} has no cells {hints.columns}")
        columns = listed[0]
    shape = (len(columns),) if isinstance(columns, list) else array.shape[1:]
    shapes: set[tuple[int, ...]] = {()} if array.dtype.kind == "U" else set()
    for game in hints.games:
        shapes |= {(game.size,), game.shape}
        if game.has_boards:
            shapes.add(_ULTIMATE_WITH_BOARD)
    if array.dtype.kind not in "iufU" or not array.ndim or shape not in shapes:
        raise InputError(
            f"an array of {array.dtype} with shape {array.shape} is not a list of boards of"
            f" {hints.game or 'any game'}; --game names a flat board, and --columns picks cells"
        )

    def rows() -> Iterator[Row]:
        for start in range(0, len(array), _SLICE):
            # Pages stay resident for as long as their map lives, so each slice has its own.
            boards = np.load(path, mmap_mode="r")[start : start + _SLICE]
            for line, given in enumerate(boards[..., columns].tolist(), start + 1):
                if shape != _ULTIMATE_WITH_BOARD:
                    yield Row(line, given)
                elif given[-1] in range(-1, 9):
                    yield Row(line, given[:-1], board=int(given[-1]))
                else:
                    yield Row(line, given, error="the board to play in must be -1 to 8")

    return Source(rows, len(array))
