"""Reading IN: text, a delimited table, JSON Lines or .npy, told apart by their content."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from solver import InputError
from solver.cli.batch.columns import Layout, layouts
from solver.cli.batch.npy import read_npy
from solver.cli.batch.rows import (
    POSITION_NAMES,
    Json,
    Row,
    Source,
    detail_columns,
    plain_name,
    to_json,
    with_details,
)
from solver.cli.batch.text import Line, TextFile, records

MAX_KEYS = 1000
_SAMPLE_LINES = 200
_DELIMITERS = ",;\t|"


def read(path: Path, game: str | None, encoding: str | None) -> Source:
    with path.open("rb") as file:
        magic = file.read(6)
    if magic == b"\x93NUMPY":
        return read_npy(path, game)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError("the input is a workbook or an archive; save it as CSV, or unpack it")

    text = TextFile(path, encoding)
    source = _read_text(text, game)
    if encoding or text.encoding.startswith(("utf", "ascii")):
        return source
    # Code pages share most of their letters, so a few words cannot tell them apart for certain.
    note = f"read as {text.encoding}; if letters come out wrong, give --encoding"
    return replace(source, notes=[note, *source.notes])


def _read_text(text: TextFile, game: str | None) -> Source:
    sample = list(islice(text.filled_lines(), _SAMPLE_LINES))
    if sample and re.fullmatch(r"\s*\[\s*(\{.*)?", sample[0][1]):
        raise InputError("the input is one JSON array; write one value a line, as jq -c '.[]' does")
    objects = sum(line.lstrip().startswith("{") for _, line in sample)
    if objects and (2 * objects >= len(sample) or sample[0][1].lstrip().startswith("{")):
        return _json_lines(text, game)
    return _table(text, sample, game) or _plain_lines(text, game)


def _plain_lines(text: TextFile, game: str | None) -> Source:
    def rows() -> Iterator[Row]:
        return (Row(number, line, game) for number, line in text.filled_lines(blank_board=True))

    return Source(rows, sum(1 for _ in rows()), (), text.byte_order_mark)


def _table(text: TextFile, sample: list[Line], game: str | None) -> Source | None:
    """Read the file in the way that makes sense of the most rows, unless that is a line each."""
    if not sample:
        return None
    head = [line for line in islice(text.lines(), sample[-1][0]) if line[1].strip()]
    hint = re.fullmatch(r'"?sep=(.)"?\W*', sample[0][1], re.IGNORECASE)
    skipped = sample[0][0] if hint else 0
    head = [line for line in head if line[0] > skipped]

    readings: list[tuple[tuple[int, bool], Layout, str, bool]] = []
    for delimiter in hint[1] if hint else _DELIMITERS:
        padded = all(f"{delimiter} " in line for _, line in head if delimiter in line)
        first = list(records(head, delimiter, padded))
        for layout in layouts(first, game):
            sound = sum(row.is_sound() for row in layout.rows(iter(first)))
            readings.append(((sound, layout.named), layout, delimiter, padded))
    if not readings:
        return None
    score, layout, delimiter, padded = max(readings, key=lambda reading: reading[0])
    as_lines = sum(Row(n, line, game).is_sound() for n, line in sample if line.strip(delimiter))
    surely_a_table = layout.header_line or hint or len(layout.position) > 1
    if as_lines > score[0] or (as_lines == score[0] > 0 and not surely_a_table):
        return None
    for other_score, other, other_delimiter, _ in readings:
        tied = (other_score, other_delimiter) == (score, delimiter) and other is not layout
        if tied and score[0] and not layout.named:
            raise InputError(
                f"the positions could start in column {layout.position[0] + 1} or"
                f" {other.position[0] + 1}; add a header that names them position, or c1, c2, ..."
            )

    def rows() -> Iterator[Row]:
        lines = (line for line in text.lines() if line[0] > skipped)
        return layout.rows(records(lines, delimiter, padded))

    notes = []
    if layout.header_line and not layout.named:
        notes.append(f"line {layout.header_line} is taken as the header")
    size = sum(number > max(layout.header_line, skipped) for number, _ in text.filled_lines())
    columns = [layout.names[at] or f"column_{at + 1}" for at in layout.carried]
    return Source(rows, size, columns, text.byte_order_mark, notes)


def _json_lines(text: TextFile, game: str | None) -> Source:
    # A CSV's header comes first, so every key must be known before any row is written.
    seen: dict[str, None] = {}
    size = 0
    for number, line in text.filled_lines():
        size += 1
        value = _parse_json(line)
        if isinstance(value, dict):
            seen |= dict.fromkeys(value)
            if len(seen) > MAX_KEYS:
                raise InputError(
                    f"line {number}: the input has more than {MAX_KEYS} different keys"
                )
    name = next((n for n in POSITION_NAMES if n in map(plain_name, seen)), None)
    if name is None and seen:
        raise InputError('no line has a "position" key')
    position_keys = [key for key in seen if plain_name(key) == name]
    columns = [key for key in seen if key not in position_keys]
    details = detail_columns(columns, ())

    def row(number: int, line: str) -> Row:
        value = _parse_json(line)
        if isinstance(value, ValueError):
            return Row(number, line, others=[None] * len(columns), error=str(value))
        if not isinstance(value, dict):
            return Row(number, _as_text(value), game, others=[None] * len(columns))
        others = [_as_text(value[key]) if key in value else None for key in columns]
        key = next((key for key in position_keys if value.get(key) is not None), None)
        if key is None:
            return Row(number, line, others=others, error=f'the object has no "{name}"')
        given = {}
        for role, at in details.items():
            item = others[at]
            if role == "board" and isinstance(item, Json):  # a number counts from 0, as in Python
                role = "forcedboard"
            if item is not None and (item != "null" or role == "forcedboard"):
                given[role] = item
        return with_details(Row(number, _as_text(value[key]), game, others=others), given)

    return Source(lambda: (row(*line) for line in text.filled_lines()), size, columns)


def _parse_json(line: str) -> Any:
    """The line's value, or the error that stands in its place."""
    try:
        value = json.loads(line, parse_float=Json, parse_int=Json)
        if line.count("[") + line.count("{") > 100:
            to_json(value)  # too deep for this is too deep to carry
    except json.JSONDecodeError as error:
        return ValueError(f"not JSON: {error.msg.lower()} at column {error.colno}")
    except RecursionError:
        return ValueError("the JSON is nested too deeply")
    return value


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else Json(to_json(value))
