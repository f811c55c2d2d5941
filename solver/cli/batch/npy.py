"""Reading a .npy array of boards, or of position strings, a slice at a time."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from solver import GAMES, InputError, Position
from solver.cli.batch.columns import listed_columns
from solver.cli.batch.rows import Hints, Row, Source

_SLICE = 4096
_ULTIMATE_WITH_BOARD = (82,)


def read_npy(path: Path, hints: Hints) -> Source:
    game = hints.game
    try:
        array = np.load(path, mmap_mode="r")
    except (ValueError, EOFError) as error:
        raise InputError(
            f"the input is not a whole .npy array of numbers or text: {error}"
        ) from None
    columns: slice | list[int] = slice(None)
    if hints.columns:
        listed = listed_columns([], hints)
        if not listed or listed[1] or array.ndim != 2 or max(listed[0]) >= array.shape[1]:
            raise InputError(f"an array of shape {array.shape} has no cells {hints.columns}")
        columns = listed[0]
    shape = (len(columns),) if isinstance(columns, list) else array.shape[1:]
    shapes: set[tuple[int, ...]] = {()} if array.dtype.kind == "U" else set()
    for empty in map(Position, [game] if game else GAMES):
        shapes |= {(len(empty.cells),), empty.shape}
        if empty.boards:
            shapes.add(_ULTIMATE_WITH_BOARD)
    if array.dtype.kind not in "iufU" or not array.ndim or shape not in shapes:
        raise InputError(
            f"an array of {array.dtype} with shape {array.shape} is not a list of boards"
            f" of {game or 'any game'}; --columns picks the cells from longer rows"
        )
    size = len(array)

    def rows() -> Iterator[Row]:
        for start in range(0, size, _SLICE):
            # Pages stay resident for as long as their map lives, so each slice has its own.
            boards = np.load(path, mmap_mode="r")[start : start + _SLICE]
            for line, board in enumerate(boards[..., columns].tolist(), start + 1):
                yield _row(line, board, game)

    return Source(rows, size)


def _row(line: int, given: Any, game: str | None) -> Row:
    if isinstance(given, str) or (len(given),) != _ULTIMATE_WITH_BOARD:
        return Row(line, given, game)
    *cells, board = given
    if board not in range(-1, 9):
        return Row(line, cells, error=f"the board to play in must be -1 to 8, not {board}")
    return Row(line, cells, game, board=int(board))
