"""Finding a table's header, and the columns that hold its positions, from its first records."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode
from typing import Any

from solver import GAMES, InputError
from solver._games import Game, game_named
from solver._notation import is_blank_board
from solver._notation.cells import candidates, misfit
from solver._notation.signs import read_coding
from solver.cli.batch.details import Details, role_of
from solver.cli.batch.rows import POSITION_NAMES, Hints, Row, plain_name, plain_value
from solver.cli.batch.text import Record, is_comment

_MARKS = frozenset({"x", "o", "b", "e", "empty", ".", "-", "_", "", "0", "1", "2", "-1"})
_SPARE_COLUMNS = 3  # beside the cells, that may look like marks: a side, a label, a value
_SQUARE = re.compile(r"(?:r(?:ow)?(\d+)c(?:ol(?:umn)?)?|([a-p]))(\d+)")
_COMPASS = re.compile(r"(t|top|m|mid|middle|b|bottom)(l|left|m|mid|middle|r|right)(?:square)?")


@dataclass(frozen=True)
class Layout:
    """One way to read a table."""

    hints: Hints
    position: Sequence[int]  # the column of the position, or those of its cells in order
    names: Sequence[str]  # of all columns; empty where there is no name
    header_line: int = 0
    named: bool = False  # the header, and not the values, said where the position is
    drawn: bool = False  # the 81 columns run along the rows of ultimate's picture
    blank_cells: bool = False  # an empty cell is written as nothing
    padded: bool = False  # a space follows each separator
    details: Details | None = None

    @cached_property
    def carried(self) -> list[int]:
        return [at for at in range(len(self.names)) if at not in self.position]

    def rows(self, records: Iterable[Record]) -> Iterator[Row]:
        first = self.position[0]
        for line, fields in records:
            if line <= self.header_line:
                continue
            if "".join(fields).strip():
                if not (fields[0].startswith("#") and self._is_remark(fields)):
                    yield self._row(line, fields)
            elif self.blank_cells and len(fields) >= len(self.position):
                error = "this is either an empty row or an empty board; write . for empty cells"
                yield Row(line, "", others=[None] * len(self.carried), error=error)
            elif len(fields) > first and is_blank_board(self._whole(fields), self.hints.game):
                yield self._row(line, fields)

    def _is_remark(self, fields: list[str]) -> bool:
        """An id such as #12 starts a row, and so does anything that has a position beside it."""
        if not _is_comment(fields, self.hints):
            return False
        beside = [fields[at] for at in self.position if 0 < at < len(fields)]
        has_position = len(fields) >= len(self.names) and "".join(beside).strip()
        return len(fields) == 1 or not (has_position or re.fullmatch(r"#[^\s#]+", fields[0]))

    def _whole(self, fields: list[str]) -> str:
        """The position's own field, where every space may be a cell."""
        field = fields[self.position[0]]
        return field[1:] if self.padded and len(field) - 1 in self.hints.sizes else field

    def _row(self, line: int, fields: list[str]) -> Row:
        width, by_cell = len(self.names), len(self.position) > 1
        # One field too few or too many would shift every cell after it.
        if "".join(fields[width:]).strip() or (by_cell and len(fields) < width):
            error = f"the row has {len(fields)} fields, where the table has {width}"
            return Row(line, ",".join(fields), others=[None] * len(self.carried), error=error)
        fields = fields + [""] * (width - len(fields))
        given: str | list[Any]
        if by_cell:
            cells = [plain_value(fields[at]) for at in self.position]
            given = [cells[at : at + 9] for at in range(0, 81, 9)] if self.drawn else cells
        else:
            given = self._whole(fields)
        others = [fields[at].lstrip(" ") if self.padded else fields[at] for at in self.carried]
        row = Row(line, given, self.hints.game, others=others)
        return self.details.complete(row) if self.details else row


def layouts(sample: list[Record], hints: Hints) -> Iterator[Layout]:
    """Every likely way to read a table that starts with these records."""
    sample = [record for record in sample if "".join(record[1]).strip()]
    for at, (line, header) in enumerate(sample):
        found = named_positions(header, hints)
        for cells, drawn in found:
            body = [record for record in sample[at + 1 :] if not _is_comment(record[1], hints)]
            blanks = _has_blanks(body, cells)
            yield Layout(hints, cells, _names(header, body), line, True, drawn, blanks)
        if found or _is_data(header, hints):
            break

    sample = [record for record in sample if not _is_comment(record[1], hints)]
    guesses: Iterable[Sequence[int]]
    if hints.columns:
        listed = listed_columns([], hints)
        if listed is None or not sample or found:
            return
        guesses = [cells := listed[0]]
        whole = [record for record in sample if len(record[1]) > max(cells)]
        data = [r for r in whole if _is_data([r[1][at] for at in cells], hints)] or whole
    else:
        data = [record for record in sample if _is_data(record[1], hints)]
        guesses = _position_columns(data, hints)
    for position in guesses if data else ():
        above = [r for r in sample if r[0] < data[0][0] and _could_name(r[1], position)]
        line, header = max(above, key=lambda r: sum(map(bool, r[1])), default=(0, []))
        names = _names(header, data, max(position) + 1)
        yield Layout(hints, position, names, line, blank_cells=_has_blanks(data, position))


def named_positions(header: Sequence[str], hints: Hints) -> list[tuple[list[int], bool]]:
    """Each set of columns that these names say holds the position, and whether it is as drawn."""
    plain = [plain_name(name) for name in header]
    found = [([plain.index(name)], False) for name in POSITION_NAMES if name in plain]
    found += _named_cells(header, hints)
    if not hints.columns:
        return found
    listed = listed_columns(header, hints)
    if listed is None:
        return []
    by_number = listed_columns([], hints) is not None
    alike = [drawn for cells, drawn in found if sorted(cells) == sorted(listed[0])]
    return [(listed[0], any(alike))] if alike or not by_number else []


def listed_columns(header: Sequence[str], hints: Hints) -> tuple[list[int], list[int]] | None:
    """Those of --columns: the position's, then the rest. None if the header lacks a name."""
    places = {plain_name(name): at for at, name in reversed([*enumerate(header)]) if name}

    def place(word: str) -> int | None:
        is_number = re.fullmatch(r"\s*[0-9]{1,4}\s*", word)
        return int(word) - 1 if is_number else places.get(plain_name(word))

    listed: list[int] = []
    for item in (hints.columns or "").split(","):
        spans = [(item, item), *((item[:at], item[at + 1 :]) for at in _dashes(item))]
        ends = [(place(first), place(last)) for first, last in spans]
        found = [(first, last) for first, last in ends if first is not None and last is not None]
        if not found:
            return None
        first, last = found[0]
        listed += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    if min(listed) < 0 or len(set(listed)) < len(listed):
        raise InputError("--columns counts from 1, and takes each column once")
    named = [at for at in listed[1:] if at < len(header) and role_of(header[at])]
    cells = [at for at in listed if at not in named]
    count = max(size for size in {1, *hints.sizes} if size <= len(cells))
    if len(cells) > count + 2:
        sizes = ", ".join(map(str, sorted(hints.sizes)))
        raise InputError(f"--columns gives {len(cells)} columns, but a position has 1, or {sizes}")
    return cells[:count], named + cells[count:]


def _dashes(text: str) -> list[int]:
    return [at for at, sign in enumerate(text) if sign == "-"]


def _names(header: list[str], body: list[Record], least: int = 0) -> list[str]:
    """Name the columns, leaving out the empty ones that spreadsheets add on the right."""
    width = max(_filled(header), least)
    if body:
        usual = mode(len(row) for row in [header, *(fields for _, fields in body)] if row)
        width = max([width, *(_filled(fields) for _, fields in body if len(fields) == usual)])
    return ([name.strip() for name in header] + [""] * width)[:width]


def _filled(fields: list[str]) -> int:
    return max((at for at, value in enumerate(fields, 1) if value.strip()), default=0)


def _named_cells(header: Sequence[str], hints: Hints) -> Iterator[tuple[list[int], bool]]:
    """Columns that are named alike but for their numbers: c0, cell 1, r1c1, B2, 2B2, top-left."""
    games = candidates(game_named(hints.game) if hints.game else None)
    last_row = max(game.row_letters[-1] for game in games).lower()
    last_column, sizes = max(game.columns for game in games), hints.sizes
    _check_grid(header, games, hints)
    families = defaultdict(list)
    for at, name in enumerate(header):
        numbered = plain_value(name)
        if match := _COMPASS.fullmatch(plain_name(name)):
            numbered = f"@{'tmb'.index(match[1][0])} {'lmr'.index(match[2][0])}"
        place = tuple(map(int, re.findall(r"\d{1,3}", numbered)))
        if place:
            families[re.sub(r"\d+", "#", numbered)].append((place, at))
        if (match := re.fullmatch(r"([1-4]?)([a-p])([0-9]{1,2})", numbered)) and (
            match[2] <= last_row and 1 <= int(match[3]) <= last_column
        ):
            families["move"].append(((int(match[1] or 0), ord(match[2]), int(match[3])), at))
    for pattern, members in families.items():
        if len(members) in sizes and len(dict(members)) == len(members):
            drawn = len(members) == 81 and re.fullmatch(r"r(ow)?\W?_?#.*c.*#", pattern) is not None
            yield [at for _, at in sorted(members)], drawn


def _check_grid(header: Sequence[str], games: list[Game], hints: Hints) -> None:
    """Columns from A1 to H8, or from r1c1 to r8c8, are as many as qubic's cells, but not those."""
    matches = map(_SQUARE.fullmatch, map(plain_name, header))
    places = {(match[1] or match[2], match[3]) for match in matches if match}
    rows, columns = len({row for row, _ in places}), len({column for _, column in places})
    shapes = {game.shape for game in games} | {(g.grids, g.size // g.grids) for g in games}
    if rows > 1 and rows * columns == len(places) in hints.sizes and (rows, columns) not in shapes:
        game = games[0] if hints.game else None
        raise misfit(f"a header with {rows} rows of {columns} cells", (rows, columns), game)


def _position_columns(data: list[Record], hints: Hints) -> Iterator[Sequence[int]]:
    """Judging by the values alone: single columns, and runs of columns that hold marks."""
    if not data:
        return
    sizes, signs = hints.sizes, _signs(hints)
    width = mode(len(fields) for _, fields in data)
    columns = list(zip(*(fields for _, fields in data if len(fields) == width), strict=True))
    if width > 1:
        yield from ([at] for at in range(width) if any(_looks_whole(v, hints) for v in columns[at]))
    mostly_marks = "".join(
        "m" if 2 * sum(plain_value(v) in signs for v in column) >= len(column) else " "
        for column in columns
    )
    for run in re.finditer("m+", mostly_marks):
        size = max((size for size in sizes if size <= len(run[0])), default=0)
        last = run.end()
        while last - run.start() > size and not "".join(columns[last - 1]).strip():
            last -= 1
        if size and last - run.start() - size <= _SPARE_COLUMNS:
            yield from (range(at, at + size) for at in range(run.start(), last - size + 1))


def _signs(hints: Hints) -> frozenset[str]:
    return _MARKS.union(read_coding(hints.marks)) if hints.marks else _MARKS


def _is_data(fields: list[str], hints: Hints) -> bool:
    signs = _signs(hints)
    marks = [value for value in map(plain_value, fields) if value in signs]
    by_cell = len(marks) >= min(hints.sizes) - 1 and any(marks) and 2 * len(marks) > len(fields)
    return by_cell or any(_looks_whole(field, hints) for field in fields)


def _looks_whole(value: str, hints: Hints) -> bool:
    """Whether a field is meant as a whole position, even if it is a bad one."""
    name, _, rest = value.lower().partition(":")
    if name.strip() in GAMES or re.fullmatch(r"\s*\d+x\d+k[\w-]+\s*", name):
        return True
    if hints.marks and Row(0, value, hints.game).position(hints):
        return True
    cells = re.sub("null|none|empty", ".", name + rest)
    words = re.search("[ac-np-wyz]{3}", cells) and cells.strip("exo/")
    return 8 <= sum(map(cells.count, "xobe.-_012 ")) > len(cells) // 4 and not words


def _could_name(fields: list[str], position: Sequence[int]) -> bool:
    names = {fields[at].strip() for at in position if at < len(fields)} - {""}
    return len(names) == len(position) and len(fields) > 1


def _has_blanks(body: list[Record], cells: Sequence[int]) -> bool:
    values = [fields[at].strip() for _, fields in body if len(fields) > max(cells) for at in cells]
    return len(cells) > 1 and values.count("") > sum(map(values.count, "b._-"))


def _is_comment(fields: list[str], hints: Hints) -> bool:
    return is_comment(fields[0], hints) and not _is_data(fields, hints)
