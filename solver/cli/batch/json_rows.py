"""JSON Lines, or one JSON array, as a table with a column for each key."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ijson

from solver import InputError
from solver.cli.batch.columns import POSITION_NAMES
from solver.cli.batch.rows import ABSENT, Hints, Json, to_json
from solver.cli.batch.text import Line, Record, Table, TextFile

MAX_KEYS = 1000
PIECE = 2**14  # characters; all the values in one are in memory together
REMARKS = ("#", "//", "```")  # the last is Markdown's fence

_DECODER = json.JSONDecoder(parse_float=Json, parse_int=Json)

Item = tuple[int, Any]  # a line, and its value or else the Record of its error


def values_of_lines(lines: Iterable[Line]) -> Iterator[Item]:
    for number, line in lines:
        try:
            yield number, _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            yield number, Record(number, [line], f"not JSON: {getattr(error, 'msg', 'too deep')}")


def values_of_array(text: TextFile) -> Iterator[Item]:
    """Each with the line that it ends on."""
    values = ijson.sendable_list()
    parser = ijson.items_coro(values, "item")
    number, starts_line = 0, True
    try:
        for piece in text.pieces(PIECE):
            number += starts_line
            if piece and not (starts_line and piece.lstrip().startswith(REMARKS)):
                parser.send(piece.encode())
                yield from ((number, value) for value in values)
                values.clear()
            starts_line = piece.endswith(("\n", "\r"))
        parser.close()
    except (ijson.JSONError, UnicodeError, ArithmeticError) as error:
        raise InputError(f"line {number}: not JSON: {str(error).splitlines()[0]}") from None


def json_table(items: Callable[[], Iterator[Item]], hints: Hints) -> Table:
    def as_object(value: Any) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        if isinstance(value, list) and hints.columns:
            return {f"column_{at}": item for at, item in enumerate(value, 1)}
        return {"position": value}

    # A CSV's header comes first, so every key must be known before any row is written.
    names: dict[str, str] = {}  # the position's key may change its letter case from row to row
    known, size = names.keys(), 0
    for number, value in items():
        size += 1
        if isinstance(value, Record) or (isinstance(value, dict) and value.keys() <= known):
            continue
        for key in as_object(value):
            if key not in names:
                names[key] = key.lower() if key.lower() in POSITION_NAMES else key
        if len(names) > MAX_KEYS:
            raise InputError(f"line {number}: there are more than {MAX_KEYS} different keys")
    blank = dict.fromkeys(names.values() or ["position"], ABSENT)

    def record(number: int, value: Any) -> Record:
        if isinstance(value, Record):
            return value
        fields: dict[str, str] = dict(blank)
        try:
            for key, item in as_object(value).items():
                fields[names[key]] = item if isinstance(item, str) else Json(to_json(item))
        except RecursionError:
            return Record(number, [], "the JSON is nested too deeply")
        return Record(number, list(fields.values()))

    return Table(lambda: (record(*item) for item in items()), list(blank), size=size)
