"""Table: the answer to every classic position."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from solver import _kernel
from solver._errors import InputError, PositionError, quoted
from solver._files import naming
from solver._move import Move
from solver._output_file import OutputFile
from solver._position import Position
from solver._table import formats

_LARGEST_FILE = 16 << 20  # several times a JSON table, however it is indented


def _format_by_suffix(path: str | os.PathLike[str]) -> str | None:
    suffix = os.path.splitext(path)[1][1:].lower()
    return "c" if suffix == "h" else suffix if suffix in formats.WRITERS else None


class TableError(InputError):
    """A file is not a whole table that this version can read. The message names the cause."""

    __module__ = "solver"


class TableEntry(NamedTuple):
    """A position's answer, for the side to move."""

    value: str  # "win", "draw" or "loss"
    distance: int | None  # plies to the end; None for a draw
    best_moves: tuple[Move, ...]  # every move that keeps both value and distance


class Table(Mapping[Position, TableEntry]):
    """All 10,956 classic positions: the 5,478 of games that X starts, and their twins.

    Get one from `Table.compute()` or `Table.load(path)`. A key is a Position, or anything that
    Position reads.
    """

    __module__ = "solver"

    FORMATS: ClassVar[tuple[str, ...]] = tuple(formats.WRITERS)

    _records: bytes

    def __init__(self) -> None:
        raise TypeError("use Table.compute() or Table.load(path)")

    @classmethod
    def _of(cls, records: bytes) -> Table:
        table = cls.__new__(cls)
        table._records = records
        return table

    @classmethod
    def compute(cls) -> Table:
        """Solve every position."""
        return cls._of(_kernel.classic_table())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Table:
        """Read a `bin` or `json` table, whatever its suffix. Raises TableError if it is damaged."""
        with naming(path), open(path, "rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        try:
            if len(data) > _LARGEST_FILE:
                raise InputError("it is far larger than a table")
            return cls._of(formats.read(data))
        except InputError as error:
            raise TableError(f"cannot load {os.fspath(path)}: {error}") from None

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write one of FORMATS: by default the suffix's (`.h` is `c`), or else `bin`.

        The file is replaced whole or not at all, and has the same bytes every time. A suffix
        that names another format, such as `.npz`, is refused.
        """
        if format is None:
            format = _format_by_suffix(path) or "bin"
        if format not in self.FORMATS:
            raise InputError(f"unknown format {quoted(format)}; use {', '.join(self.FORMATS)}")
        OutputFile(path, f"{format} table").write(formats.WRITERS[format](self._records))

    def __getitem__(self, key: object) -> TableEntry:
        try:
            position = Position(key, game="classic") if not isinstance(key, Position) else key
        except PositionError as error:
            raise KeyError(key) from error
        if position.game != "classic":
            raise KeyError(key)
        index = formats.index_of(position)
        return TableEntry(*formats.answer_at(self._records, index))

    def __iter__(self) -> Iterator[Position]:
        for side, board, _ in formats.entries(self._records):
            yield Position(board, to_move=side)

    def __len__(self) -> int:
        return formats.POSITIONS

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} classic positions>"
