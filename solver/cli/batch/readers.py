"""Reading IN: text, a delimited table, ARFF, JSON or .npy, told apart by their content."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from solver import InputError
from solver.cli.batch.columns import Layout, layouts, listed_columns
from solver.cli.batch.details import find_details
from solver.cli.batch.json_rows import elements_of, is_one_array, lines_of, read_json
from solver.cli.batch.npy import read_npy
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, Row, Source
from solver.cli.batch.text import Line, Record, TextFile, records

_DELIMITERS = ",;\t| "


class _Reading(NamedTuple):
    sound: int  # of the sample's rows
    layout: Layout
    records: Callable[[], Iterator[Record]]
    sample: list[Record]


def read(path: Path, hints: Hints, encoding: str | None) -> Source:
    with path.open("rb") as file:
        magic = file.read(6)
    if magic == b"\x93NUMPY":
        return read_npy(path, hints)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError("the input is a workbook or an archive; save it as CSV, or unpack it")

    text = TextFile(path, encoding)
    source = _read_text(text, hints)
    if encoding or text.encoding.startswith(("utf", "ascii")):
        return source
    # Code pages share most of their letters, so a few words cannot tell them apart for certain.
    note = f"read as {text.encoding}; if letters come out wrong, give --encoding"
    return replace(source, notes=[note, *source.notes])


def _read_text(text: TextFile, hints: Hints) -> Source:
    if is_one_array(text, hints):
        return read_json(partial(elements_of, text), hints)
    sample = list(islice(text.filled_lines(hints), SAMPLE_ROWS))
    objects = sum(line.lstrip().startswith("{") for _, line in sample)
    if objects and (2 * objects >= len(sample) or sample[0][1].lstrip().startswith("{")):
        return read_json(partial(lines_of, text, hints), hints)
    if sample and (table := _table(text, sample, hints)):
        return table

    def rows() -> Iterator[Row]:
        return (Row(number, line, hints.game) for number, line in text.filled_lines(hints))

    return Source(rows, sum(1 for _ in text.filled_lines(hints)), (), text.byte_order_mark)


def _table(text: TextFile, sample: list[Line], hints: Hints) -> Source | None:
    """Read the file in the way that makes sense of the most rows, unless that is a line each."""
    readings = []
    splittings, declared = _splittings(text, sample)
    for delimiter, padded, split in splittings:
        first = list(islice(split(), SAMPLE_ROWS))
        for layout in layouts(first, hints):
            # Spaces also part one line's cells and side, so they need a reason to part columns.
            if delimiter != " " or hints.columns or (layout.named and len(layout.position) > 1):
                layout = replace(layout, padded=padded)
                readings.append(_Reading(_sound(layout, first), layout, split, first))
    best = max(readings, key=lambda each: (each.sound, each.layout.named), default=None)
    if hints.columns:
        if best is None:
            raise InputError(f"no line has the columns {hints.columns}")
        return _source(text, best)

    header = best.layout.header_line if best and best.layout.named else 0
    starts = {number for number, _ in (best.sample if best else sample) if number > header}
    lines = [Row(n, line, hints.game) for n, line in sample if n in starts and line.strip(",;\t|")]
    as_lines = sum(row.position(hints) is not None for row in lines)
    if not (as_lines or (best and (best.sound or best.layout.named))):
        _check_not_labelled(sample, hints, best)
    if best is None or as_lines > best.sound:
        return None
    surely_a_table = best.layout.header_line or declared or len(best.layout.position) > 1
    if as_lines == best.sound > 0 and not surely_a_table:
        return None
    for other in readings if best.sound and not best.layout.named else ():
        if other is not best and (other.sound, other.records) == (best.sound, best.records):
            raise InputError(
                f"the positions could start in column {best.layout.position[0] + 1} or"
                f" {other.layout.position[0] + 1}; say which with --columns"
            )
    return _source(text, best)


def _splittings(
    text: TextFile, sample: list[Line]
) -> tuple[list[tuple[str, bool, Callable[[], Iterator[Record]]]], bool]:
    """Each separator to try, whether it is padded, and its records; and if the file declares it."""
    opening = next((line for _, line in sample if not line.startswith("%")), "")
    if opening.lower().startswith("@relation"):
        return [(",", False, partial(_arff_records, text))], True
    hint = re.fullmatch(r'"?sep=(.)"?\W*', sample[0][1], re.IGNORECASE)
    skipped = sample[0][0] if hint else 0

    def lines() -> Iterator[Line]:
        return islice(text.lines(), skipped, None)

    found = []
    for delimiter in hint[1] if hint else _DELIMITERS:
        parted = [line for number, line in sample if delimiter in line and number > skipped]
        padded = delimiter != " " and bool(parted) and all(f"{delimiter} " in s for s in parted)
        found.append((delimiter, padded, partial(records, lines, delimiter, padded)))
    return [*found], bool(hint)


def _arff_records(text: TextFile) -> Iterator[Record]:
    """Weka's format: the attributes' names as a header, then the data."""
    names, start = [], 0
    for start, line in text.lines():  # noqa: B007
        if name := re.match(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", line, re.I):
            names.append(name[name.lastindex or 0])
        elif line.strip().lower().startswith("@data"):
            break
    yield start, names

    def data() -> Iterator[Line]:
        return (line for line in islice(text.lines(), start, None) if line[1].lstrip()[:1] != "%")

    for number, fields in records(data, ",", padded=True, quote="'"):
        yield number, [field.strip().strip('"') for field in fields]


def _sound(layout: Layout, sample: list[Record]) -> int:
    """Ultimate's cells count before any column has given their board."""
    rows = (row._replace(board=-1) for row in layout.rows(sample))
    return sum(
        bool(row.position(layout.hints) or row._replace(board=None).position(layout.hints))
        for row in rows
    )


def _check_not_labelled(sample: list[Line], hints: Hints, best: _Reading | None) -> None:
    """Where nothing could be read, lines of too many numbers or signs have labels among them."""
    widths = [len(re.findall(r"[^\s,;|]+", line)) for _, line in sample]
    width = max(widths, key=widths.count)
    by_cell = best and len(best.layout.position) > 1
    if width > min(hints.sizes) and width not in hints.sizes and not by_cell:
        raise InputError(
            f"lines of {width} values fit no game; say which are the cells, as in --columns 1-9"
        )


def _source(text: TextFile, reading: _Reading) -> Source:
    layout, hints = reading.layout, reading.layout.hints
    listed = listed_columns(layout.names, hints) if hints.columns else None
    extra = listed[1] if listed else []
    if not set(extra) <= set(layout.carried):
        raise InputError(f"no line has the columns {hints.columns}")
    details = find_details(
        [layout.names[at] for at in layout.carried],
        list(layout.rows(reading.sample)),
        hints,
        [layout.carried.index(at) for at in extra],
    )
    layout = replace(layout, details=details or None)

    notes = []
    if layout.header_line and not layout.named:
        notes.append(f"line {layout.header_line} is taken as the header")
    size = sum(number > layout.header_line for number, _ in text.filled_lines(hints))
    columns = [layout.names[at] or f"column_{at + 1}" for at in layout.carried]
    return Source(
        lambda: layout.rows(reading.records()), size, columns, text.byte_order_mark, notes
    )
