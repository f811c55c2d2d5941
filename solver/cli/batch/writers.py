"""Writing OUT. Each row becomes text where it is solved; `write` later joins the chunks."""

from __future__ import annotations

import csv
import io
import json
import re
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from types import SimpleNamespace
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from solver import UNKNOWN, MoveResult, Result, game_named
from solver.cli.batch.rows import Json, Row, Source, to_json

_ANSWER_COLUMNS = (
    *("position", "game", "to_move", "outcome", "value", "proven", "distance"),
    *("best_move", "best_cell", "pv", "score", "depth", "nodes", "seconds"),
)
_ERROR_COLUMNS = ("input", "line", "error")
_NUMBER = re.compile(r"\s*[-+]?(\d[\d.,' \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d+)?%?\s*")
_FORMULA_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"  # East Asian locales take the full-width ones too
_ANY_FORMULA_SIGN = re.compile(f"[{re.escape(_FORMULA_SIGNS)}\t\r]")
_VALUES = {"win": 1, "draw": 0, "loss": -1, None: UNKNOWN}


class Writer(ABC):
    reserved: Sequence[str] = (*_ANSWER_COLUMNS, "moves", *_ERROR_COLUMNS)
    by_move: Collection[str] = ()  # the columns or arrays that --all adds

    def __init__(self, source: Source, all_moves: bool) -> None:
        self.all_moves = all_moves
        self.byte_order_mark = source.byte_order_mark
        self.columns: list[str] = []
        self.added = list(self.by_move) if all_moves else []
        taken = {*self.reserved, *self.added}
        for name in map(self.spell, source.columns):
            while name in taken:
                name = f"input_{name}"
            taken.add(name)
            self.columns.append(name)

    def spell(self, column: str) -> str:
        return column

    @abstractmethod
    def line(self, row: Row, answer: Result | str) -> str:
        """The text for one row, given its result or why it has none."""

    @abstractmethod
    def read_back(self, text: bytes) -> list[tuple[str, object]]:
        """For each row of such text, the position (empty if it was bad), and what it carries.

        The latter also shows its layout, since earlier releases wrote less for --all.
        """

    def write(self, file: IO[bytes], chunks: Iterable[bytes]) -> None:
        file.writelines(chunks)


class JsonLinesWriter(Writer):
    reserved = (*Writer.reserved, *Result.__annotations__)

    def line(self, row: Row, answer: Result | str) -> str:
        if isinstance(answer, str):
            text = json.dumps({"input": row.text, "line": row.line, "error": answer})
        else:
            text = json.dumps(answer.to_dict())
        others = (
            f", {json.dumps(name)}: {to_json(value)}"
            for name, value in zip(self.columns, row.others, strict=True)
            if value or not isinstance(value, Json)  # which is ABSENT
        )
        return f"{text[:-1]}{''.join(others)}}}\n"

    def read_back(self, text: bytes) -> list[tuple[str, object]]:
        rows = [json.loads(line, parse_constant=str) for line in text.splitlines()]
        return [
            (row.get("position", ""), {k: v for k, v in row.items() if k not in self.reserved})
            for row in rows
        ]


class CsvWriter(Writer):
    by_move = ("moves", "move_scores")
    delimiter = ","
    # Where a spreadsheet that expects another separator would start a cell, quotes or not.
    breaks = re.compile("([;\t\r\n])")

    def line(self, row: Row, answer: Result | str) -> str:
        if isinstance(answer, str):
            blanks = [""] * (len(_ANSWER_COLUMNS) + len(self.added))
            ours: list[object] = [*blanks, self._as_text(row.text), row.line, self._as_text(answer)]
        else:
            position = answer.position
            ours = [
                *(str(position), position.game, position.to_move, position.outcome, answer.value),
                *("true" if answer.proven else "false", answer.distance),
                *(None if answer.best_move is None else str(answer.best_move), answer.cell),
                *(" ".join(map(str, answer.pv)), answer.score, answer.depth, answer.nodes),
                round(answer.seconds, 6),
            ]
            if self.all_moves:
                ours.append(" ".join(f"{m.move}={m.value or '?'}" for m in answer.moves or ()))
                ours.append(" ".join(f"{m.move}={_score_of(m)}" for m in answer.moves or ()))
            ours += [""] * len(_ERROR_COLUMNS)
        return self._join([*ours, *map(self._as_text, row.others)])

    def write(self, file: IO[bytes], chunks: Iterable[bytes]) -> None:
        header = self._join(
            [*_ANSWER_COLUMNS, *self.added, *_ERROR_COLUMNS, *map(self._as_text, self.columns)]
        )
        # Excel needs the mark to read UTF-8, and scripts trip over it: keep what the input had.
        file.write(
            header.encode("utf-8-sig" if self.byte_order_mark else "utf-8", "backslashreplace")
        )
        file.writelines(chunks)

    def read_back(self, text: bytes) -> list[tuple[str, object]]:
        csv.field_size_limit(max(len(text), csv.field_size_limit()))
        rows = csv.reader(io.StringIO(text.decode(), newline=""), delimiter=self.delimiter)
        ours = len(_ANSWER_COLUMNS) + len(self.added) + len(_ERROR_COLUMNS)
        return [(fields[0], (len(fields), fields[ours:])) for fields in rows]

    def _as_text(self, value: str) -> str:
        """Keep a spreadsheet from running a value as a formula, by the apostrophe that it knows."""
        if isinstance(value, Json) and value == "null":
            return ""
        if not _ANY_FORMULA_SIGN.search(value) or _NUMBER.fullmatch(value):
            return value
        text = "".join(f"'{part}" if _runs(part) else part for part in self.breaks.split(value))
        return f"'{text}" if text[0] in "\t\r" else text

    def _join(self, fields: list[object]) -> str:
        return _csv_line(self.delimiter)(fields)


class TsvWriter(CsvWriter):
    delimiter = "\t"
    breaks = re.compile("([,;\t\r\n])")


class NpzWriter(Writer):
    """The arrays of `solve_many`, and a few more. A zip holds each whole, so this one buffers."""

    # Each array's type, and its item for a bad row.
    _ARRAYS = (
        ("position", "U", ""),
        ("outcome", "U", ""),
        ("value", "int8", UNKNOWN),
        ("proven", "bool", False),
        ("distance", "int8", -1),
        ("best_move", "int8", -1),
        ("score", "float32", np.nan),
        ("valid", "bool", False),
    )
    # These have an item for each cell. The one given is for a cell that cannot be played.
    _BY_MOVE = (
        ("move_values", "int8", UNKNOWN),
        ("move_distances", "int8", -1),
        ("move_scores", "float32", np.nan),
        ("legal", "bool", False),
    )
    reserved = (*(name for name, _, _ in _ARRAYS), "move_values")
    by_move = tuple(name for name, _, _ in _BY_MOVE)

    def spell(self, column: str) -> str:
        return re.sub(r"[^\w -]", "_", column)  # it becomes the name of a file in the zip

    def line(self, row: Row, answer: Result | str) -> str:
        moves: dict[str, Any] = {"size": 0, "legal": []}
        if isinstance(answer, str):
            items = [missing for _, _, missing in self._ARRAYS]
        else:
            position = answer.position
            items = [
                *(str(position), position.outcome or "", _VALUES[answer.value], answer.proven),
                -1 if answer.distance is None else answer.distance,
                -1 if answer.best_move is None else answer.best_move.cell,
                *(answer.score, True),
            ]
            moves["size"] = len(position.cells)
            moves["legal"] = [
                (m.cell, _VALUES[m.value], -1 if m.distance is None else m.distance, m.score, True)
                for m in answer.moves or ()
            ]
        return json.dumps([*items, moves if self.all_moves else [], *row.others]) + "\n"

    def read_back(self, text: bytes) -> list[tuple[str, object]]:
        rows, at = map(json.loads, text.splitlines()), len(self._ARRAYS)
        return [(items[0], (type(items[at]), items[at + 1 :])) for items in rows]

    def write(self, file: IO[bytes], chunks: Iterable[bytes]) -> None:
        types = {name: dtype for name, dtype, _ in self._ARRAYS} | dict.fromkeys(self.columns, "U")
        pieces = {name: [np.array([], dtype)] for name, dtype in types.items()}
        tables = [self._tables([], [])]
        for chunk in chunks:
            columns = list(zip(*map(json.loads, chunk.splitlines()), strict=True))
            moves = columns.pop(len(self._ARRAYS))
            for (name, dtype), items in zip(types.items(), columns, strict=True):
                pieces[name].append(np.array(items, self._type(name, dtype, columns[0])))
            if self.all_moves:
                tables.append(self._tables(moves, columns[0]))
        if self.all_moves:
            for (name, _, filler), parts in zip(
                self._BY_MOVE, zip(*tables, strict=True), strict=True
            ):
                width = max(part.shape[1] for part in parts)  # a file may mix games
                pieces[name] = [
                    np.pad(part, [(0, 0), (0, width - part.shape[1])], constant_values=filler)
                    for part in parts
                ]

        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name in list(pieces):
                array = np.concatenate(pieces.pop(name))
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, _as_numbers(array) if name in self.columns else array)

    @staticmethod
    def _type(name: str, usual: str, positions: Sequence[str]) -> np.dtype[Any]:
        """Cells and distances are as wide as the largest board needs, as in `solve_many`."""
        if name not in ("distance", "best_move", "move_distances"):
            return np.dtype(usual)
        games = {position.partition(":")[0] for position in positions} - {""}
        return np.result_type(usual, *(game_named(game).cell_type for game in games))

    def _tables(
        self, rows: Sequence[dict[str, Any]], positions: Sequence[str]
    ) -> list[NDArray[Any]]:
        """The arrays of `_BY_MOVE` for one chunk."""
        shape = len(rows), max((row["size"] for row in rows), default=0)
        tables = [
            np.full(shape, filler, self._type(name, dtype, positions))
            for name, dtype, filler in self._BY_MOVE
        ]
        for at, row in enumerate(rows):
            for cell, *items in row["legal"]:
                for table, item in zip(tables, items, strict=True):
                    table[at, cell] = item
        return tables


WRITERS: dict[str, type[Writer]] = {
    ".csv": CsvWriter,
    ".tsv": TsvWriter,
    ".jsonl": JsonLinesWriter,
    ".ndjson": JsonLinesWriter,
    ".npz": NpzWriter,
}


@cache
def _csv_line(delimiter: str) -> Callable[[list[object]], str]:
    """`writerow` returns what `write` does. Making a writer costs more than a row."""
    return csv.writer(SimpleNamespace(write=str), delimiter=delimiter).writerow


def _score_of(move: MoveResult) -> str:
    return f"{move.score:g}" if move.depth or move.value else "?"


def _runs(cell: str) -> bool:
    start = cell.lstrip().lstrip('"').lstrip()[:1]
    return start != "" and start in _FORMULA_SIGNS and cell != "-" and not _NUMBER.fullmatch(cell)


def _as_numbers(column: NDArray[Any]) -> NDArray[Any]:
    """A column of plain numbers becomes numeric, with NaN for null. 007 or a long id stays text."""
    values = column.tolist()
    if all(re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", value) for value in values):
        return column.astype(np.int64)
    decimal = r"null|-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?"
    if all(re.fullmatch(decimal, value) for value in values):
        return np.where(column == "null", "nan", column).astype(np.float64)
    return column
