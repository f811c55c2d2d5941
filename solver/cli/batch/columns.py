"""Finding a table's header, and the columns that hold its positions, from its first records."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from operator import itemgetter
from statistics import mode
from typing import Any

from solver import InputError
from solver.cli.batch.details import role_of
from solver.cli.batch.rows import ABSENT, SAMPLE_ROWS, Hints, Row, plain_name, plain_value
from solver.cli.batch.text import Record, Table

POSITION_NAMES = ("position", "positions", "fen", "pos", "cells", "board", "boards", "state")
NO_HEADER = Record(0, [])

_TITLE_ROWS = 50  # the most that may stand above a header
_SPARE_COLUMNS = 3  # beside the cells, that may look like marks: a side, a label, a value
_SIGNS = {"x", "o", "b", "e", "empty", "null", "none", ".", "-", "_", "", "0", "1", "2", "-1"}
_COMPASS = re.compile(r"(t|top|m|mid|middle|b|bottom)(l|left|m|mid|middle|r|right)(?:square)?")


@dataclass(frozen=True)
class Layout:
    """One way to read a table."""

    table: Table
    sample: list[Record]
    hints: Hints
    position: Sequence[int]  # the column of the position, or those of its cells in order
    header: Record  # line 0 if the file has no line for it
    listed: Sequence[int] = ()  # the further columns of --columns
    header_is_guessed: bool = False

    @cached_property
    def names(self) -> list[str]:
        """Of all columns, leaving out the empty ones that spreadsheets add on the right."""
        rows = [self.header.fields, *(r.fields for r in self.sample if r.line > self.header.line)]
        usual = mode([len(fields) for fields in rows if fields] or [0])
        full = [self.header.fields, *(fields for fields in rows if len(fields) == usual)]
        filled = [at for fields in full for at, value in enumerate(fields) if value.strip()]
        width = max(*filled, *self.position, *self.listed, 0) + 1
        return ([name.strip() for name in self.header.fields] + [""] * width)[:width]

    @cached_property
    def carried(self) -> list[int]:
        return [at for at in range(len(self.names)) if at not in self.position]

    @cached_property
    def first_rows(self) -> list[Row]:
        return list(self.rows(self.sample))

    @cached_property
    def fitting(self) -> list[int]:
        """The lines of the sample that have a position in these columns."""
        return [row.line for row in self.first_rows if row.fits(self.hints)]

    @property
    def misfits(self) -> int:
        return len(self.first_rows) - len(self.fitting)

    def rows(self, records: Iterable[Record]) -> Iterator[Row]:
        width, nothing = len(self.names), [ABSENT] * len(self.carried)
        by_cell, row_length = len(self.position) > 1, self._row_length()
        pick = itemgetter(*self.position)
        for line, fields, error in records:
            if line <= self.header.line or (self.table.separator and self._is_no_row(fields)):
                continue
            # One field too few or too many would shift every cell after it.
            if len(fields) != width and not error:
                if "".join(fields[width:]).strip() or (by_cell and len(fields) < width):
                    error = f"the row has {len(fields)} fields, where the table has {width}"
                else:
                    fields = fields + [""] * (width - len(fields))
            if error:
                yield Row(line, ",".join(fields), nothing, error)
                continue
            for at in self.position:
                if fields[at] is ABSENT:
                    error = f'the object has no "{self.names[at]}"'
            given: Any = list(map(plain_value, pick(fields))) if by_cell else pick(fields)
            if by_cell and self.table.separator and not "".join(fields).strip():
                error = "this is either an empty row or an empty board; write . for empty cells"
            elif by_cell and given.count("-") == len(given) and self._empty_sign != "-":
                error = "this is a row of dashes, but the table has another sign for empty cells"
            if row_length:
                given = [given[at : at + row_length] for at in range(0, len(given), row_length)]
            yield Row(line, given, [fields[at] for at in self.carried], error)

    def _is_no_row(self, fields: list[str]) -> bool:
        """Whether it is a remark or a gap. An id such as #12 starts a row."""
        if "".join(fields).strip():
            if not is_remark(fields[0], self.hints):
                return False
            beside = "".join(fields[at] for at in self.position if 0 < at < len(fields)).strip()
            return len(fields) == 1 or not (beside or re.fullmatch(r"#\w+", fields[0]))
        if len(fields) <= max(self.position):
            return True
        if len(self.position) == 1:
            return not is_blank_board(fields[self.position[0]], self.hints)
        return self._empty_sign != ""

    @cached_property
    def _empty_sign(self) -> str:
        """How the table writes an empty cell, judging by the rows that have marks too."""
        whole = (r.fields for r in self.sample if len(r.fields) > max(self.position))
        rows = ([plain_value(fields[at]) for at in self.position] for fields in whole)
        cells = [cell for row in rows if len(set(row)) > 1 for cell in row]
        return max(("-", "b", ".", "_", "0", ""), key=cells.count)

    def _row_length(self) -> int | None:
        """Where the names, as r1c1 or A1, draw a grid: 8 rows of 8 are not qubic's 64 cells."""
        pattern = r"(r(?:ow)?\d+c(?:ol(?:umn)?)?|[a-z])(\d+)"
        found = [re.fullmatch(pattern, plain_name(self.names[at])) for at in self.position]
        rows = {match[1] for match in found if match}
        floors = [game.grids for game in self.hints.games if len(game.shape) == 3]
        if not all(found) or len(rows) in (1, *floors):
            return None
        return len(found) // len(rows)


def is_remark(text: str, hints: Hints) -> bool:
    """Whether it is Markdown's fence, or starts with a # that is not a cell."""
    if text.startswith("```"):
        return True
    if not text.startswith("#") or "#" in (hints.marks or ""):
        return False
    return not re.fullmatch("(?=.*[XOxo])[#XOxo,/ ]{9,}", text)


def is_blank_board(text: str, hints: Hints) -> bool:
    """Whether it is an empty board with a space for each cell, and not a gap."""
    return text != "" and not text.strip(" ") and len(text) in hints.sizes


def by_name(table: Table, hints: Hints) -> Iterator[Layout]:
    """The layouts that a header's names, or --columns, call for."""
    sample = list(islice(table.records(), SAMPLE_ROWS))
    headers = [Record(0, table.names)] if table.names else sample[:_TITLE_ROWS]
    if hints.columns and (listed := listed_columns([], hints)):
        if any(len(record.fields) > max(listed[0] + listed[1]) for record in sample):
            yield _under_its_header(Layout(table, sample, hints, listed[0], NO_HEADER, listed[1]))
        return
    for header in headers:
        if hints.columns:
            listed = listed_columns(header.fields, hints)
            found = [listed] if listed else []
        else:
            found = [(cells, []) for cells in _named_positions(header.fields, hints)]
        for position, further in found:
            layout = Layout(table, sample, hints, position, header, further)
            above = replace(layout, header=NO_HEADER).rows(
                r for r in sample if r.line < header.line
            )
            if not any(row.fits(hints) for row in above):
                yield layout


def by_value(table: Table, hints: Hints) -> Iterator[Layout]:
    """Each column that could hold whole positions, and each run that could hold a board's cells."""
    sample = list(islice(table.records(), SAMPLE_ROWS))
    rows = [record.fields for record in sample if "".join(record.fields).strip()]
    width, sizes = mode(map(len, rows or [[]])), hints.sizes
    columns = list(zip(*(fields for fields in rows if len(fields) == width), strict=True))
    found: list[Sequence[int]] = []
    if width > 1 or table.names:
        found += [[at] for at in range(width) if max(map(len, columns[at])) >= min(sizes)]

    signs = _SIGNS.union(map(plain_value, re.findall("=([^,]*)", hints.marks or "")))
    kinds = "".join(
        "m" if 2 * sum(plain_value(value) in signs for value in column) >= len(column) else " "
        for column in columns
    )
    for run in re.finditer("m+", kinds):  # the columns that are mostly marks
        start, end = run.span()
        size = max((size for size in sizes if size <= end - start), default=0)
        while end - start > size and not any(columns[end - 1]):
            end -= 1
        if size and end - start - size <= _SPARE_COLUMNS:
            found += [range(at, at + size) for at in range(start, end - size + 1)]
    for position in found:
        layout = _under_its_header(Layout(table, sample, hints, position, NO_HEADER))
        if role_of(layout.names[position[0]]) != "game":
            yield layout


def _under_its_header(layout: Layout) -> Layout:
    """The fullest row above the first position is the header, unless it is itself a bad row."""
    if layout.table.names:
        return replace(layout, header=Record(0, layout.table.names))
    first = layout.fitting[0] if layout.fitting else layout.sample[0].line + 1
    above = [r for r in layout.sample if r.line < first and len(r.fields) > 1]
    above = [r for r in above if not is_remark(r.fields[0], layout.hints)]
    header = max(above, key=lambda record: sum(map(bool, record.fields)), default=NO_HEADER)
    names = {header.fields[at].strip() for at in layout.position if at < len(header.fields)}
    cells = {name for name in names if len(re.findall("[XOxob.012_/:-]", name)) > len(name) / 2 + 1}
    if len(names - cells - {""}) < len(layout.position):
        return layout
    return replace(layout, header=header, header_is_guessed=True)


def listed_columns(header: Sequence[str], hints: Hints) -> tuple[list[int], list[int]] | None:
    """Those of --columns: the position's, then the rest. None if the header lacks a name."""
    places = {plain_name(name): at for at, name in reversed([*enumerate(header)]) if name}

    def place(word: str) -> int | None:
        is_number = re.fullmatch(r"\s*[0-9]{1,4}\s*", word)
        return int(word) - 1 if is_number else places.get(plain_name(word))

    listed: list[int] = []
    for item in (hints.columns or "").split(","):
        # A name may have dashes too, so each dash is tried as the one between two ends.
        spans = [
            (item, item),
            *((item[: d.start()], item[d.end() :]) for d in re.finditer("-", item)),
        ]
        for first, last in ((place(first), place(last)) for first, last in spans):
            if first is not None and last is not None:
                listed += range(first, last + 1) if first <= last else range(first, last - 1, -1)
                break
        else:
            return None
    if min(listed) < 0 or len(set(listed)) < len(listed):
        raise InputError("--columns counts from 1, and takes each column once")
    named = [at for at in listed[1:] if at < len(header) and role_of(header[at])]
    cells = [at for at in listed if at not in named]
    count = max(size for size in {1, *hints.sizes} if size <= len(cells))
    if len(cells) > count + 2:
        sizes = ", ".join(map(str, sorted(hints.sizes)))
        raise InputError(f"--columns gives {len(cells)} columns, but a position has 1, or {sizes}")
    return cells[:count], named + cells[count:]


def _named_positions(header: Sequence[str], hints: Hints) -> list[list[int]]:
    """A column with a position's name, or columns named alike: c0, cell 1, r1c1, 2B2, top-left."""
    plain = list(map(plain_name, header))
    families: dict[str, dict[tuple[int, ...], int]] = defaultdict(dict)
    for at, name in enumerate(map(plain_value, header)):
        if match := _COMPASS.fullmatch(plain[at]):
            families["compass"]["tmb".index(match[1][0]), "lmr".index(match[2][0])] = at
        if match := re.fullmatch(r"([1-4]?)([a-z])([0-9]{1,2})", name):
            # Rows are lettered from A without a gap, so p1 beside A1 to C3 is no cell.
            letters = map(chr, range(ord("a"), ord(match[2])))
            if all(match[1] + letter + match[3] in plain for letter in letters):
                families["squares"][int(match[1] or 0), ord(match[2]), int(match[3])] = at
        if place := tuple(map(int, re.findall(r"\d{1,3}", name))):
            families[re.sub(r"\d+", "#", name)][place] = at
    found = [[plain.index(name)] for name in POSITION_NAMES if name in plain]
    for family in families.values():
        is_part = set(family.values()) < set(families.get("squares", {}).values())
        if len(family) in hints.sizes and not is_part:
            found.append([at for _, at in sorted(family.items())])
    return found
