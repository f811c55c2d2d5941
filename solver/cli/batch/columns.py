"""Finding a table's header, and the columns that hold its positions, from its first records."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode
from typing import Any

from solver import GAMES, Position
from solver.cli.batch.rows import (
    POSITION_NAMES,
    Row,
    detail_columns,
    plain_name,
    plain_value,
    with_details,
)
from solver.cli.batch.text import Record

_MARKS = {"x", "o", "b", ".", "-", "_", "", "0", "1", "2", "-1"}
_SPARE_COLUMNS = 3  # beside the cells, that may look like marks: a side, a label, a value
_COMPASS = re.compile(r"(t|top|m|mid|middle|b|bottom)(l|left|m|mid|middle|r|right)(?:square)?")


@dataclass(frozen=True)
class Layout:
    """One way to read a table."""

    game: str | None
    position: Sequence[int]  # the column of the position, or those of its cells in order
    names: Sequence[str]  # of all columns; empty where there is no name
    header_line: int = 0
    named: bool = False  # the header, and not the values, said where the position is
    drawn: bool = False  # the 81 columns run along the rows of ultimate's picture
    blank_cells: bool = False  # an empty cell is written as nothing

    @cached_property
    def carried(self) -> list[int]:
        return [at for at in range(len(self.names)) if at not in self.position]

    @cached_property
    def _details(self) -> dict[str, int]:
        return detail_columns(self.names, self.position)

    def rows(self, records: Iterator[Record]) -> Iterator[Row]:
        for line, fields in records:
            if line <= self.header_line:
                continue
            if "".join(fields).strip():
                if not _is_comment(fields):
                    yield self._row(line, fields)
            elif self.blank_cells and len(fields) >= len(self.position):
                error = "this is either an empty row or an empty board; write . for empty cells"
                yield Row(line, "", others=[None] * len(self.carried), error=error)

    def _row(self, line: int, fields: list[str]) -> Row:
        width, by_cell = len(self.names), len(self.position) > 1
        # One field too few or too many would shift every cell after it.
        if "".join(fields[width:]).strip() or (by_cell and len(fields) < width):
            error = f"the row has {len(fields)} fields, where the table has {width}"
            return Row(line, ",".join(fields), others=[None] * len(self.carried), error=error)
        fields = fields + [""] * (width - len(fields))
        given: str | list[Any] = fields[self.position[0]]
        if by_cell:
            cells = [plain_value(fields[at]) for at in self.position]
            given = [cells[at : at + 9] for at in range(0, 81, 9)] if self.drawn else cells
        row = Row(line, given, self.game, others=[fields[at] for at in self.carried])
        if self._details:
            row = with_details(row, {role: fields[at] for role, at in self._details.items()})
        return row


def layouts(sample: list[Record], game: str | None) -> Iterator[Layout]:
    """Every likely way to read a table that starts with these records."""
    sample = [record for record in sample if "".join(record[1]).strip()]
    sizes = {len(Position(name).cells) for name in ([game] if game else GAMES)}
    for at, (line, header) in enumerate(sample):
        body = [record for record in sample[at + 1 :] if not _is_comment(record[1])]
        names = _names(header, body)
        plain = [plain_name(name) for name in header]
        found = [
            Layout(game, [plain.index(n)], names, line, True) for n in POSITION_NAMES if n in plain
        ]
        for cells, drawn in _named_cells(header, sizes):
            found.append(Layout(game, cells, names, line, True, drawn, _has_blanks(body, cells)))
        yield from found
        if found or _is_data(header):
            break

    sample = [record for record in sample if not _is_comment(record[1])]
    data = [record for record in sample if _is_data(record[1])]
    for position in _position_columns(data, sizes):
        above = [r for r in sample if r[0] < data[0][0] and _could_name(r[1], position)]
        line, header = max(above, key=lambda r: sum(map(bool, r[1])), default=(0, []))
        blanks = len(position) > 1 and _has_blanks(data, position)
        names = _names(header, data, max(position) + 1)
        yield Layout(game, position, names, line, blank_cells=blanks)


def _names(header: list[str], body: list[Record], least: int = 0) -> list[str]:
    """Name the columns, leaving out the empty ones that spreadsheets add on the right."""
    width = max(_filled(header), least)
    if body:
        usual = mode(len(row) for row in [header, *(fields for _, fields in body)] if row)
        width = max([width, *(_filled(fields) for _, fields in body if len(fields) == usual)])
    return ([name.strip() for name in header] + [""] * width)[:width]


def _filled(fields: list[str]) -> int:
    return max((at for at, value in enumerate(fields, 1) if value.strip()), default=0)


def _named_cells(header: list[str], sizes: set[int]) -> Iterator[tuple[list[int], bool]]:
    """Columns that are named alike but for their numbers: c0, cell 1, r1c1, B2, 2B2, top-left."""
    families = defaultdict(list)
    for at, name in enumerate(header):
        numbered = plain_value(name)
        if match := _COMPASS.fullmatch(plain_name(name)):
            numbered = f"@{'tmb'.index(match[1][0])} {'lmr'.index(match[2][0])}"
        place = tuple(map(int, re.findall(r"\d{1,3}", numbered)))
        if place:
            families[re.sub(r"\d+", "#", numbered)].append((place, at))
        if match := re.fullmatch(r"([1-4]?)([a-d])([1-4])", numbered):
            families["move"].append(((int(match[1] or 0), ord(match[2]), int(match[3])), at))
    for pattern, members in families.items():
        if len(members) in sizes and len(dict(members)) == len(members):
            drawn = len(members) == 81 and re.fullmatch(r"r(ow)?\W?_?#.*c.*#", pattern) is not None
            yield [at for _, at in sorted(members)], drawn


def _position_columns(data: list[Record], sizes: set[int]) -> Iterator[Sequence[int]]:
    """Judging by the values alone: single columns, and runs of columns that hold marks."""
    if not data:
        return
    width = mode(len(fields) for _, fields in data)
    columns = list(zip(*(fields for _, fields in data if len(fields) == width), strict=True))
    if width > 1:
        yield from ([at] for at in range(width) if any(map(_looks_whole, columns[at])))
    mostly_marks = "".join(
        "m" if 2 * sum(plain_value(v) in _MARKS for v in column) >= len(column) else " "
        for column in columns
    )
    for run in re.finditer("m+", mostly_marks):
        size = max((size for size in sizes if size <= len(run[0])), default=0)
        last = run.end()
        while last - run.start() > size and not "".join(columns[last - 1]).strip():
            last -= 1
        if size and last - run.start() - size <= _SPARE_COLUMNS:
            yield from (range(at, at + size) for at in range(run.start(), last - size + 1))


def _is_data(fields: list[str]) -> bool:
    marks = [value for value in map(plain_value, fields) if value in _MARKS]
    by_cell = len(marks) >= 8 and any(marks) and 2 * len(marks) > len(fields)
    return by_cell or any(map(_looks_whole, fields))


def _looks_whole(value: str) -> bool:
    """Whether a field is meant as a whole position, even if it is a bad one."""
    name, _, rest = value.lower().partition(":")
    if name.strip() in GAMES:
        return True
    cells = name + rest
    return 8 <= sum(map(cells.count, "xob.-_012 ")) > len(cells) // 4 and not re.search(
        "[ac-np-wyz]{3}", cells.replace("null", "").replace("none", "")
    )


def _could_name(fields: list[str], position: Sequence[int]) -> bool:
    names = {fields[at].strip() for at in position if at < len(fields)} - {""}
    return len(names) == len(position) and len(fields) > 1


def _has_blanks(body: list[Record], cells: Sequence[int]) -> bool:
    values = [fields[at].strip() for _, fields in body if len(fields) > max(cells) for at in cells]
    return values.count("") > sum(map(values.count, "b._-"))


def _is_comment(fields: list[str]) -> bool:
    """A lone `# remark`; a first column of values such as #12 is data."""
    return fields[0].startswith("#") and not _is_data(fields)
