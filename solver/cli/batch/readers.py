"""Reading IN: text, a delimited table, ARFF, JSON, game records or .npy, told apart by content."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from solver import InputError
from solver.cli.batch.columns import Layout, by_name, by_value, is_blank_board, is_remark
from solver.cli.batch.details import completed, find_details
from solver.cli.batch.games import holds_records, read_records
from solver.cli.batch.json_rows import REMARKS, json_table, values_of_array, values_of_lines
from solver.cli.batch.npy import read_npy
from solver.cli.batch.pictures import read_pictures
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, Row, Source, are_few
from solver.cli.batch.text import LONG_QUOTE, Line, Table, TextFile, arff, delimited

_SEVERAL_FIELDS = re.compile(r"[,;\t|]|(?: ++[^ ]++){9}")


def read(path: Path, hints: Hints, encoding: str | None) -> Source:
    with path.open("rb") as file:
        magic = file.read(6)
    if magic == b"\x93NUMPY":
        return read_npy(path, hints)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError("the input is a workbook or an archive; save it as CSV, or unpack it")

    text = TextFile(path, encoding)
    source = (read_records if holds_records(text, hints) else _read_text)(text, hints)
    notes = list(source.notes)
    if not (encoding or text.encoding.startswith("utf")):
        # Code pages share most of their letters, so a few words cannot tell them apart for certain.
        notes.append(f"read as {text.encoding}; if letters come out wrong, give --encoding")
    return source._replace(byte_order_mark=text.byte_order_mark, notes=notes)


def _read_text(text: TextFile, hints: Hints) -> Source:
    def lines() -> Iterator[Line]:
        """Those that are neither gaps nor remarks, without their ends."""
        for number, line in text.lines():
            line = line.rstrip("\r\n")
            if not line or line.isspace():
                if is_blank_board(line, hints):
                    yield number, line
            elif line[0] not in "#`" or not is_remark(line, hints):
                yield number, line

    head = [line.strip("\ufeff \t") for line in text.head.splitlines()]
    head = [line for line in head if line and not line.startswith((*REMARKS, "%"))] or [""]
    if head[0].lower().startswith("@relation"):
        tables = [arff(text)]
    elif _is_one_array(head, hints):
        tables = [json_table(partial(values_of_array, text), hints)]
    elif head[0].startswith("{") or 2 * sum(line.startswith("{") for line in head) >= len(head):
        tables = [json_table(lambda: values_of_lines(lines()), hints)]
    else:
        tables = delimited(text)
    is_text = tables[0].names is None

    # Spaces also part one line's cells and side, so they need a reason to part columns.
    named = [
        layout
        for table in tables
        for layout in by_name(table, hints)
        if table.separator != " " or hints.columns or len(layout.position) > 1
    ]
    best = max(named, key=_merit, default=None)
    if best and (best.fitting or hints.columns or len(best.position) > 1):
        return _from_table(best)
    if hints.columns:
        raise InputError(f"no line has the columns {hints.columns}")

    sample = [Row(*line) for line in islice(lines(), SAMPLE_ROWS)] if is_text else []
    fitting = sum(row.fits(hints) for row in sample)
    whole_lines = fitting > 0 and are_few(len(sample) - fitting, len(sample))
    unnamed = _only_unnamed(tables, whole_lines, hints)
    if sample and (pictures := read_pictures(lines, sample, whole_lines or bool(unnamed), hints)):
        return pictures
    if unnamed:
        return _from_table(unnamed)
    if best and not whole_lines:
        return _from_table(best)
    if not is_text or (not fitting and any(_SEVERAL_FIELDS.search(row.text) for row in sample)):
        raise InputError(
            'no column is named "position" or holds legal positions. Name the columns, as in '
            "--columns 1-9, or say how to read them with --game, --marks or --order"
        )
    return Source(lambda: (Row(*line) for line in lines()), sum(1 for _ in lines()))


def _is_one_array(head: list[str], hints: Hints) -> bool:
    """Whether the file is an array of rows, and not a list for each position."""
    start = "\n".join(head)
    if not re.match(r'\[\s*[\[\]{"]', start) or re.search(r"\][^\n,]*\n\[", start):
        return False
    return len(head) > 1 or not Row(1, start).fits(hints)


def _merit(layout: Layout) -> tuple[int, int, int]:
    """Of two headers over the same positions, the one with fewer names is a title."""
    return len(layout.fitting), sum(map(bool, layout.names)), len(layout.names)


def _only_unnamed(tables: list[Table], whole_lines: bool, hints: Hints) -> Layout | None:
    """The one column, or run of columns, that is legal in nearly all of the first rows."""
    layouts = [
        layout
        for table in tables
        for layout in (by_value(table, hints) if table.separator != " " else ())
        # In a line that is a position, a single field is only a floor or a board of it.
        if layout.fitting and not (whole_lines and len(layout.position) == 1)
    ]
    # A short file may have a larger share of bad rows, but then a better choice goes first.
    found = [each for each in layouts if each.misfits <= len(each.first_rows) // 20]
    found = found or [each for each in layouts if are_few(each.misfits, len(each.first_rows))]
    if len(found) > 1:
        starts = " or ".join(str(layout.position[0] + 1) for layout in found)
        raise InputError(f"the positions could start in column {starts}; say which with --columns")
    return found[0] if found else None


def _from_table(layout: Layout) -> Source:
    hints, records, names = layout.hints, layout.table.records, layout.names
    listed = [layout.carried.index(at) for at in layout.listed]
    places = find_details([names[at] for at in layout.carried], layout.first_rows, hints, listed)
    guess = f"line {layout.header.line} is taken as the header"

    def rows() -> Iterator[Row]:
        found = layout.rows(records())
        return (completed(row, places, hints) for row in found) if places else found

    return Source(
        rows,
        layout.table.size or _count(layout),
        [names[at] or f"column_{at + 1}" for at in layout.carried],
        notes=[guess] if layout.header_is_guessed else [],
    )


def _count(layout: Layout) -> int:
    """This reads the whole file, so one that is past a limit is refused before any search."""
    count = 0
    for record in layout.table.records():
        if record.error == LONG_QUOTE:
            raise InputError(f"line {record.line} {LONG_QUOTE}")
        count += record.line > layout.header.line
    return count
